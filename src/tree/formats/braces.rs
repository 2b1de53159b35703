//! `{AA:{00:{BB:{00:CC,10:BC}},10:AB}}`: the grammar of the Code Golf Stack Exchange contest.

use std::io::{self, Write};

use super::cursor::{Cursor, spelled};
use crate::game::{Reply, Rules};
use crate::support::{Result, sort_by_key};
use crate::tree::decision_tree::{Node, Tree};
use crate::tree::draft::{Draft, DraftNode};

pub(super) const COLORS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub(super) fn write(tree: &Tree, out: &mut dyn Write) -> io::Result<()> {
    write_node(tree.root(), out)?;
    writeln!(out)
}

fn write_node(node: Node, out: &mut dyn Write) -> io::Result<()> {
    let guess = spelled(node.guess(), COLORS);
    let mut branches: Vec<(Reply, Node)> = node.branches().collect();
    if branches.is_empty() {
        return out.write_all(guess.as_bytes());
    }
    sort_by_key(&mut branches, |&(reply, _)| reply);
    write!(out, "{{{guess}:")?;
    for (index, (reply, child)) in branches.into_iter().enumerate() {
        write!(out, "{}{}{}:", if index == 0 { '{' } else { ',' }, reply.exact(), reply.misplaced())?;
        write_node(child, out)?;
    }
    out.write_all(b"}}")
}

/// Whether the text starts as `{AB:{` does, or is cut short before that.
pub(super) fn starts_a_tree(text: &str, rules: &Rules) -> bool {
    let mut cursor = Cursor::new(text);
    let has_guess = cursor.eat('{') && !cursor.word(char::is_ascii_alphabetic).is_empty();
    let has_branches = has_guess && cursor.eat(':') && cursor.eat('{') && rules.words().is_none();
    cursor.peek().is_none_or(|next| has_branches && (next.is_ascii_digit() || next == '}'))
}

pub(super) fn read(text: &str, rules: &Rules) -> Result<Draft> {
    let (mut cursor, mut draft) = (Cursor::new(text), Draft::default());
    read_node(&mut cursor, rules, &mut draft)?;
    if cursor.peek().is_some() { Err(cursor.unexpected("the end of the tree")) } else { Ok(draft) }
}

fn read_node(cursor: &mut Cursor, rules: &Rules, draft: &mut Draft) -> Result<usize> {
    let has_branches = cursor.eat('{');
    if has_branches {
        cursor.descend()?;
    }
    let guess = cursor.guess(COLORS, rules, draft)?;
    let node = draft.add(DraftNode { line: cursor.line, guess, ..DraftNode::default() });
    if has_branches {
        cursor.expect(':')?;
        cursor.expect('{')?;
        while !cursor.eat('}') {
            let reply = read_reply(cursor, rules)?;
            let child = read_node(cursor, rules, draft)?;
            draft.add_branch(rules, node, reply, child).map_err(|cause| cursor.error(cause))?;
            if !cursor.eat(',') && cursor.peek() != Some('}') {
                return Err(cursor.unexpected("`,` or `}`"));
            }
        }
        cursor.expect('}')?;
        cursor.ascend();
    }
    Ok(node)
}

fn read_reply(cursor: &mut Cursor, rules: &Rules) -> Result<Reply> {
    let digits = cursor.word(char::is_ascii_digit);
    let counts = digits.split_at_checked(1).filter(|_| digits.len() == 2);
    let reply = counts.and_then(|(exact, misplaced)| rules.parse_reply(&format!("{exact},{misplaced}")).ok());
    let reply = reply.ok_or_else(|| cursor.unexpected(&format!("a reply of two digits that fits {rules}")))?;
    cursor.expect(':')?;
    Ok(reply)
}
