// The one rule for when an answer is outdated: it is kept under what it came from, and goes when that differs.
import { DeskError } from '../../../shared/api/errors';
import { shortDigest } from '../base/digest';
import type { Storable, StoredAnswers } from './stored-answers';

/** Answers that nobody has asked for in this long go when a new one comes. */
const UNUSED_MS = 10 * 60_000;

/** Those of one repo, from each `Repo` to the next. */
export class Answers {
  private readonly known = new Map<string, { basis: string; value: unknown; usedAt: number }>();
  private sweptAt = performance.now();

  /** Without `stored`, none outlasts the process. */
  constructor(private readonly stored?: StoredAnswers) {}

  /** `basis` stands for all that the answer comes from, beside what the question names. */
  get<T>(question: string, basis: string, answer: () => T): T {
    const usedAt = performance.now();
    const known = this.known.get(question);
    if (known?.basis === basis) return Object.assign(known, { usedAt }).value as T;
    if (usedAt - this.sweptAt > UNUSED_MS) this.sweep(usedAt);
    const value = answer();
    this.known.set(question, { basis, value, usedAt });
    return value;
  }

  /** The same for an answer from git. Those who ask at once share it, and a failure is not kept. */
  async ask<T>(question: string, basis: string, answer: () => Promise<T>): Promise<T> {
    let isOwn = false;
    const asked = this.get(question, basis, () => ((isOwn = true), answer()));
    try {
      return await asked;
    } catch (error) {
      if (this.known.get(question)?.value === asked) this.known.delete(question);
      // Whoever asked first was cancelled, and we may not be.
      if (!isOwn && error instanceof DeskError && error.code === 'cancelled') return answer();
      throw error;
    }
  }

  /** The same for one that a later run may be spared too. Once it is stored, it takes no memory here. */
  store<T>(question: string, basis: string, answer: () => Promise<T & Storable<T>>): Promise<T> {
    const key = shortDigest(question, basis);
    const stored = this.stored?.get<T>(key);
    if (stored) return Promise.resolve(stored.value);
    return this.ask(question, basis, async () => {
      const value = await answer();
      if (this.stored?.set(key, value)) this.known.delete(question);
      return value;
    });
  }

  private sweep(now: number): void {
    this.sweptAt = now;
    for (const [question, { usedAt }] of this.known)
      if (now - usedAt > UNUSED_MS) this.known.delete(question);
  }
}
