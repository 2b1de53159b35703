// A job keeps the engine's answer up to date with the signals that its question is made of.

import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { Engine } from "./engine";
import type { Trouble } from "./types";

export type Question<T> = (engine: Engine) => Promise<T>;

interface Outcome<T> {
  question?: Question<T>;
  answer?: T;
  trouble?: Trouble | "stopped";
}

/** A quicker job shows no progress, which would only flash. */
const SLOW_MILLISECONDS = 300;

export class Job<T> {
  readonly engine: Engine;
  readonly canStop: boolean;
  /** The share of the work that is done, from 0 to 1. */
  readonly progress = signal<number>();
  private readonly question: ReadonlySignal<Question<T> | undefined>;
  // No work is done until some screen shows the job.
  private readonly outcome = signal<Outcome<T>>({}, { watched: () => queueMicrotask(() => this.follow()) });
  private readonly current = computed(() => {
    return this.outcome.value.question === this.question.value ? this.outcome.value : undefined;
  });
  private readonly currentAnswer = computed(() => this.current.value?.answer);
  private readonly slowQuestion = signal<Question<T>>();
  private isFollowing = false;

  /** `plan` gives nothing while there is nothing to ask. Without a `shared` engine, the job has one of its own. */
  constructor(plan: () => Question<T> | undefined, shared?: Engine) {
    this.question = computed(plan);
    this.engine = shared ?? new Engine();
    this.canStop = !shared;
    if (!shared) this.engine.onProgress = (progress) => (this.progress.value = progress);
  }

  /** The answer to the question as it is now. */
  get answer(): T | undefined {
    return this.currentAnswer.value;
  }

  /** The answer, or the previous one while the job runs, so that the page does not flicker. */
  get latest(): T | undefined {
    return this.isRunning ? this.outcome.value.answer : this.answer;
  }

  get trouble(): Trouble | "stopped" | undefined {
    return this.current.value?.trouble;
  }

  get isRunning(): boolean {
    return !this.current.value && this.question.value !== undefined;
  }

  get isSlow(): boolean {
    return this.isRunning && this.slowQuestion.value === this.question.value;
  }

  stop(): void {
    this.engine.stop();
    this.outcome.value = { question: this.question.value, trouble: "stopped" };
  }

  retry(): void {
    this.outcome.value = {};
    this.ask(this.question.value);
  }

  private follow(): void {
    if (this.isFollowing) return;
    this.isFollowing = true;
    this.engine.warmUp();
    effect(() => this.ask(this.question.value));
  }

  private ask(question: Question<T> | undefined): void {
    if (this.canStop) this.engine.stop();
    this.progress.value = undefined;
    setTimeout(() => {
      if (question === this.question.peek()) this.slowQuestion.value = question;
    }, SLOW_MILLISECONDS);
    const settle = (outcome: Outcome<T>): void => {
      if (question === this.question.peek()) this.outcome.value = { question, ...outcome };
    };
    question?.(this.engine).then(
      (answer) => settle({ answer }),
      (trouble: Trouble) => settle({ trouble }),
    );
  }
}
