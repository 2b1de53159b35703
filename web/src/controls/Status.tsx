// How a job is going, and what went wrong.

import type { JSX } from "preact";
import type { Job } from "../engine/job";
import type { Trouble } from "../engine/types";
import { texts } from "../language";

/** The engine's own words. */
export function Detail({ text }: { text?: string }): JSX.Element | null {
  return text ? <small lang="en">{text}</small> : null;
}

/** If the work is too large for a browser, `command` is offered in its place. */
export function TroubleMessage({ trouble, command }: { trouble?: Trouble; command?: string }): JSX.Element | null {
  if (!trouble) return null;
  return (
    <div class="trouble" role="alert">
      <p>
        {texts().troubles[trouble.cause]} <Detail text={trouble.detail} />
      </p>
      {trouble.cause === "tooLarge" && command && <pre>{command}</pre>}
    </div>
  );
}

export function Status({ job, command }: { job: Job<unknown>; command?: string }): JSX.Element | null {
  const t = texts();
  const { trouble } = job;
  if (job.isSlow) {
    return (
      <div class="working">
        <progress aria-label={t.working} value={job.progress.value || undefined} />
        {job.canStop && (
          <button type="button" onClick={() => job.stop()}>
            {t.stop}
          </button>
        )}
      </div>
    );
  }
  if (trouble !== "stopped" && trouble?.cause !== "crash")
    return <TroubleMessage trouble={trouble} command={command} />;
  return (
    <div class="working">
      {trouble === "stopped" ? <p role="status">{t.stopped}</p> : <TroubleMessage trouble={trouble} />}
      <button type="button" onClick={() => job.retry()}>
        {t.tryAgain}
      </button>
    </div>
  );
}
