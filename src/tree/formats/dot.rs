//! A drawing for Graphviz.

use std::io::{self, Write};

use crate::support::sort_by_key;
use crate::support::text::counted;
use crate::tree::decision_tree::Tree;

pub(super) fn write(tree: &Tree, depth: usize, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "digraph strategy {{\n  rankdir=LR; nodesep=0.1; ranksep=1.2; splines=line;")?;
    writeln!(out, "  node [shape=box, style=rounded, fontname=\"sans-serif\", fontsize=11, height=0.3];")?;
    writeln!(out, "  edge [color=gray50, arrowsize=0.6, tailport=e, headport=w];")?;
    let mut pending = vec![(tree.root(), 1, None::<(usize, String)>)];
    for id in 0.. {
        let Some((node, turn, arrival)) = pending.pop() else { break };
        let mut label = escaped(&tree.rules().format(node.guess()));
        if let Some((parent, reply)) = arrival {
            // In the box, a reply cannot be mistaken for that of a neighbouring edge.
            label = format!("{reply} → {label}");
            writeln!(out, "  n{parent} -> n{id};")?;
        }
        let has_more = node.branches().next().is_some();
        if has_more {
            label +=
                &format!("\\n{}, worst {}", counted(node.secrets(), "secret"), turn - 1 + node.distribution().len());
        }
        let style = if has_more && turn >= depth { ", style=\"rounded,dashed\"" } else { "" };
        writeln!(out, "  n{id} [label=\"{label}\"{style}];")?;
        if turn < depth {
            let mut branches: Vec<_> = node.branches().collect();
            sort_by_key(&mut branches, |&(reply, _)| std::cmp::Reverse(reply));
            pending.extend(branches.into_iter().map(|(reply, child)| (child, turn + 1, Some((id, reply.to_string())))));
        }
    }
    writeln!(out, "}}")
}

/// Graphviz reads escapes and HTML entities even in a quoted label.
fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
