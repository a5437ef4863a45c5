import type { Handoff, Source, SourceOptions } from '../formats/format';
import { shortDigest } from '../system/digest';
import { causeOf } from '../../common/errors';
import { finish } from './finish';

interface Answer {
  handoffs: Handoff[];
  fault: string | null;
}

/** The last answer of each source that asks a server. When one fails, what it said before stays listed. */
export class Servers {
  readonly answers = new Map<string, Answer>();
  private readonly latestCall = new Map<string, symbol>();

  handoffs = (): Handoff[] => [...this.answers.values()].flatMap(({ handoffs }) => handoffs);

  /** Returns whether the answer differs from the last. */
  async ask(source: Source, options: SourceOptions): Promise<boolean> {
    const call = Symbol();
    this.latestCall.set(source.format, call);
    const last = this.answers.get(source.format);
    const known = new Map(last?.handoffs.map((handoff) => [JSON.stringify(handoff), handoff]));
    let answer: Answer;
    try {
      const handoffs = ((await source.fetch?.(options)) ?? []).map(({ key, ...parsed }) => {
        const origin = {
          id: shortDigest(source.format, key),
          path: null,
          savedAt: Date.parse(parsed.writtenAt ?? '') || 0,
          isUnreadable: false,
        };
        const handoff = finish(source, parsed, origin);
        return known.get(JSON.stringify(handoff)) ?? handoff;
      });
      answer = { handoffs, fault: null };
    } catch (error) {
      answer = { handoffs: last?.handoffs ?? [], fault: causeOf(error) };
    }
    if (this.latestCall.get(source.format) !== call) return false;
    this.answers.set(source.format, answer);
    return JSON.stringify(answer) !== JSON.stringify(last);
  }
}
