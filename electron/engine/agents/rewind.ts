import { orNull, readRegular, statOf } from '../base/files';
import { isRecord } from '../base/json';
import { linesIn } from '../base/text';
import type { AgentEvent } from '../model/checkpoint';
import { agentNamed } from '.';

const TAIL_BYTES = 8 << 20;

/** Whether the user rewound the session, which was idle after this event. Its transcript shows that with the next request. */
export function wasRewoundAfter({ agent, transcript, at }: AgentEvent): boolean {
  const sessions = agentNamed(agent)?.sessions;
  const size = transcript && statOf(transcript)?.size;
  if (!sessions?.isRewound || !transcript || !size) return false;
  const tail = orNull(() => readRegular(transcript, Infinity, { start: Math.max(size - TAIL_BYTES, 0) }));
  return (
    tail !== null &&
    sessions.isRewound(
      linesIn(tail)
        .map((line): unknown => orNull((): unknown => JSON.parse(line.toString())))
        .filter(isRecord),
      at,
    )
  );
}
