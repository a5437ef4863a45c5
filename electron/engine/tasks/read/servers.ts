import { isDeepStrictEqual } from 'node:util';
import { causeOf } from '../../../common/errors';
import { shortDigest } from '../../base/digest';
import type { FormatOptions, ServerFormat } from '../../formats/common/format';
import type { Handoff } from '../../model/handoff';
import { worktreeAround } from '../../repo/worktrees';
import { finish } from './handoff';

export interface Server {
  format: ServerFormat;
  options: FormatOptions;
}

interface Answer {
  handoffs: Handoff[];
  fault: string | null;
}

/** The last answer of each format that asks a server. When one fails, what it said before stays listed. */
export class Servers {
  readonly answers = new Map<string, Answer>();
  private readonly latestCall = new Map<string, { options: FormatOptions }>();

  handoffs = (): Handoff[] => [...this.answers.values()].flatMap(({ handoffs }) => handoffs);

  /** What was said at another address, or before the source was turned off, no longer counts. */
  keepOnly(servers: Server[]): void {
    for (const id of this.latestCall.keys())
      this.forgetUnless(id, servers.find(({ format }) => format.id === id)?.options);
  }

  private forgetUnless(id: string, options: FormatOptions | undefined): void {
    if (isDeepStrictEqual(this.latestCall.get(id)?.options, options)) return;
    this.latestCall.delete(id);
    this.answers.delete(id);
  }

  /** Returns whether the answer differs from the last. */
  async ask(format: ServerFormat, options: FormatOptions): Promise<boolean> {
    this.forgetUnless(format.id, options);
    const call = { options };
    this.latestCall.set(format.id, call);
    const last = this.answers.get(format.id);
    const known = new Map(last?.handoffs.map((handoff) => [JSON.stringify(handoff), handoff]));
    let answer: Answer;
    try {
      const handoffs = (await format.fetch(options, worktreeAround)).map(({ key, ...parsed }) => {
        const origin = {
          id: shortDigest(format.id, key),
          format: format.id,
          path: null,
          foundIn: null,
          savedAt: Date.parse(parsed.writtenAt ?? '') || 0,
          isUnreadable: false,
          revision: shortDigest(parsed.identity ?? key),
          files: [],
        };
        const handoff = finish(parsed, origin);
        return known.get(JSON.stringify(handoff)) ?? handoff;
      });
      answer = { handoffs, fault: null };
    } catch (error) {
      answer = { handoffs: last?.handoffs ?? [], fault: causeOf(error) };
    }
    if (this.latestCall.get(format.id) !== call) return false;
    this.answers.set(format.id, answer);
    return JSON.stringify(answer) !== JSON.stringify(last);
  }
}
