// The rules of a screen. Only rules that the engine accepts leave this form.

import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import type { Job } from "../engine/job";
import type { Board, Trouble } from "../engine/types";
import { texts } from "../language";
import { fieldsOf, needsWords, type Options, type RulesFields, textOf } from "../state/rulesText";
import { checkRules } from "../state/setup";
import { Check, Choice, TextField, WholeField } from "./Fields";
import { gamesWith } from "./games";
import { Status, TroubleMessage } from "./Status";
import { WordsForm } from "./WordsForm";

interface Props {
  rules: string;
  board: Job<Board>;
  /** There is no board while the rules wait for a word list. */
  onChange: (rules: string, board?: Board) => void;
  /** More fields, beside the choice of game. */
  children?: ComponentChildren;
}

export function RulesForm({ rules: given, board, onChange, children }: Props): JSX.Element {
  const t = texts();
  const rules = board.answer?.rules ?? given;
  /** What was refused stays in the form, to be mended. */
  const refused = useSignal<{ after: string; fields: RulesFields; trouble: Trouble }>();
  const pending = refused.value?.after === rules ? refused.value : undefined;
  const fields = pending?.fields ?? fieldsOf(rules);

  async function adopt(next: RulesFields): Promise<void> {
    const checked = await checkRules(textOf(next));
    refused.value = undefined;
    if (checked?.rules !== rules) onChange(checked?.rules ?? textOf(next), checked);
  }
  /** If the engine refuses the change, it is tried again with the options of `inTheWay` cleared. */
  function propose(next: RulesFields, inTheWay?: Options): void {
    adopt(next)
      .catch((trouble: Trouble) => (inTheWay ? adopt({ ...next, ...inTheWay }) : Promise.reject(trouble)))
      .catch((trouble: Trouble) => (refused.value = { after: rules, fields: next, trouble }));
  }

  return (
    <div class="settings">
      <div class="card">
        <div class="fields">
          <Choice
            label={t.rules.game}
            value={rules}
            options={gamesWith(rules)}
            onChange={(chosen) => propose(fieldsOf(chosen))}
          />
          {children}
        </div>
        <details>
          <summary>
            <b>{t.rules.title}</b> {board.latest && summaryOf(board.latest)}
          </summary>
          <RuleFields fields={fields} onChange={(part, inTheWay) => propose({ ...fields, ...part }, inTheWay)} />
          <TroubleMessage trouble={pending?.trouble} />
        </details>
      </div>
      {needsWords(rules) && <WordsForm />}
      <Status job={board} />
    </div>
  );
}

function summaryOf(board: Board): string {
  const t = texts();
  const size = board.isWords ? [] : [t.rules.size(board.pegs, board.symbols.length)];
  return [...size, t.secrets(board.secrets), ...(board.isHard ? [t.rules.hard] : [])].join(" · ");
}

interface FieldsProps {
  fields: RulesFields;
  onChange: (part: Partial<RulesFields>, inTheWay?: Options) => void;
}

function RuleFields({ fields, onChange }: FieldsProps): JSX.Element {
  const t = texts();
  const isWords = needsWords(fields.board);
  const [pegs, colors] = fields.board.split("x").map((size) => Number(size) || undefined);
  const flag = (key: keyof Options, on: string): JSX.Element => (
    <Check
      label={t.rules[key]}
      value={fields[key] === on}
      onChange={(isOn) => onChange({ [key]: isOn ? on : undefined })}
    />
  );
  return (
    <div class="fields">
      {!isWords && (
        <>
          <WholeField
            label={t.rules.pegs}
            least={1}
            value={pegs}
            onChange={(n = 0) => onChange({ board: `${n}x${colors ?? 0}` })}
          />
          <WholeField
            label={t.rules.colors}
            least={1}
            value={colors}
            onChange={(n = 0) => onChange({ board: `${pegs ?? 0}x${n}` }, { symbols: undefined })}
          />
        </>
      )}
      <WholeField
        label={t.rules.limit}
        least={1}
        value={Number(fields.limit) || undefined}
        onChange={(limit) => onChange({ limit: limit?.toString() })}
      />
      <Choice
        label={t.rules.feedback}
        value={fields.feedback ?? "standard"}
        options={Object.entries(t.feedbacks)}
        onChange={(feedback) => onChange({ feedback }, { hard: undefined })}
      />
      {!isWords && (
        <>
          <Choice
            label={t.rules.repeats}
            value={fields.repeats ?? "yes"}
            options={Object.entries(t.repeats)}
            onChange={(repeats) => onChange({ repeats })}
          />
          <TextField
            label={t.rules.symbols}
            example={`A-F, RGBYOP, ${t.hues.red}+${t.hues.blue}+…`}
            value={fields.symbols ?? ""}
            onChange={(symbols) => onChange({ symbols })}
          />
        </>
      )}
      {isWords && (
        <TextField
          label={t.rules.alike}
          example="ё/е+й/и"
          value={fields.alike ?? ""}
          onChange={(alike) => onChange({ alike })}
        />
      )}
      {isWords ? flag("accents", "fold") : flag("blank", "yes")}
      {flag("hard", "yes")}
    </div>
  );
}
