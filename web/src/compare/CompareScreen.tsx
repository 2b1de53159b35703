import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { commandLine } from "../controls/command";
import { focusSoon } from "../controls/focus";
import { RulesForm } from "../controls/RulesForm";
import { Status } from "../controls/Status";
import { NUMBERS } from "../state/link";
import type { CompareState } from "../state/schemas";
import { Distributions, HeadToHead, SolvedWithin } from "./Charts";
import { EntrantsForm } from "./EntrantsForm";
import { Files } from "./Files";
import { Hardest } from "./Hardest";
import { KnuthCheck } from "./KnuthCheck";
import { Ranking } from "./Ranking";
import { asked, board, change, entrantsOf, type Results, results, settings } from "./state";
import { TreeWalk } from "./TreeWalk";

export function CompareScreen(): JSX.Element {
  const status = useRef<HTMLDivElement>(null);
  const news = results.isSlow || results.trouble;
  // On a phone the status is below the fold.
  useEffect(() => {
    if (news) status.current?.scrollIntoView({ block: "nearest" });
  }, [news]);
  return (
    <>
      <RulesForm rules={settings.value.rules} board={board} onChange={(rules) => change({ rules })} />
      {board.latest && <EntrantsForm />}
      <div ref={status}>
        <Status job={results} command={asked.value && commandOf(asked.value.settings)} />
      </div>
      {results.answer && <Report results={results.answer} />}
    </>
  );
}

function commandOf(settings: CompareState): string {
  const entrants = entrantsOf(settings).flatMap((entrant) => ["-s", entrant]);
  const numbers = NUMBERS.flatMap((key) => (settings[key] === undefined ? [] : [`--${key}`, String(settings[key])]));
  return commandLine("tournament", settings.rules, ...entrants, ...numbers);
}

function Report({ results }: { results: Results }): JSX.Element {
  // On a phone the results are below the fold.
  useEffect(() => focusSoon("#report h2"), []);
  return (
    <div id="report" class="stack">
      <KnuthCheck results={results} />
      <Ranking results={results} />
      {results.ranking.length > 0 && (
        <>
          <Distributions results={results} />
          <SolvedWithin results={results} />
          <HeadToHead results={results} />
          <div class="columns">
            <Hardest results={results} />
            <TreeWalk results={results} />
          </div>
          <Files results={results} />
        </>
      )}
    </div>
  );
}
