import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { Share } from "../controls/Share";
import { TroubleMessage } from "../controls/Status";
import type { Trouble } from "../engine/types";
import { texts } from "../language";
import { results as job, type Results } from "./state";

const TABLES = ["summary", "distribution", "games", "secrets", "trials", "head_to_head"];
/** Time enough for a browser to start the download. */
const KEPT_MILLISECONDS = 60_000;

async function download(table: string): Promise<void> {
  const href = URL.createObjectURL(new Blob([await job.engine.call("csv", table)], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: `${table}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MILLISECONDS);
}

export function Files({ results }: { results: Results }): JSX.Element {
  const t = texts();
  const trouble = useSignal<Trouble>();
  return (
    <section class="card stack">
      <h2>{t.compare.files}</h2>
      <div class="buttons">
        {TABLES.map((table) => (
          <button key={table} type="button" onClick={() => download(table).catch((why) => (trouble.value = why))}>
            {table}.csv
          </button>
        ))}
        <Share shared={{ screen: "compare", state: results.settings }} />
      </div>
      <TroubleMessage trouble={trouble.value} />
    </section>
  );
}
