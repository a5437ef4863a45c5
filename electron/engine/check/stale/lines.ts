// Where a cited line stands now. It goes by the line's text and its neighbours, so it finds a block that was moved.
import type { MovedLine } from '../../../../shared/handoff';
import { HAS_WORD } from '../../work/lines';

const MAX_CONTEXT = 20;
const MAX_TWINS = 2000;
const MAX_LANDMARK_DISTANCE = 10;

/** The one place in `other` that has this line, with the most of its neighbours. -1 if there is none, or several. */
function bestPlace(lines: string[], index: number, other: string[]): number {
  const run = (at: number, step: number): number => {
    let length = 0;
    const isSame = (offset: number): boolean => lines[index + offset] === other[at + offset];
    while (length < MAX_CONTEXT && isSame((length + 1) * step)) length++;
    return length;
  };
  const line = lines[index] ?? '';
  // A lone bracket or a blank line could be any other.
  let [best, most] = [-1, HAS_WORD.test(line) ? -1 : 1];
  for (let at = other.indexOf(line), twins = 0; at >= 0; at = other.indexOf(line, at + 1)) {
    if (++twins > MAX_TWINS) return -1;
    const neighbours = run(at, -1) + run(at, 1);
    if (neighbours >= most) [best, most] = [neighbours > most ? at : -1, neighbours];
  }
  return best;
}

function placeOf(index: number, before: string[], after: string[]): number {
  const at = bestPlace(before, index, after);
  // Otherwise it is the line's twin that survived.
  return at >= 0 && bestPlace(after, at, before) === index ? at : -1;
}

/** Leaves out the lines that the file never had, and those that are where they were. */
export function followLines(numbers: number[], was: string[], is: string[]): MovedLine[] {
  const [before = [], after = []] = [was, is].map((lines) => lines.map((line) => line.trim()));
  const firstChange = before.findIndex((line, index) => line !== after[index]);
  return numbers.flatMap((line): MovedLine | [] => {
    const index = line - 1;
    if (index >= before.length || firstChange < 0 || index < firstChange) return [];
    const at = placeOf(index, before, after);
    if (at >= 0) return at === index ? [] : { line, now: at + 1, isEdited: false };
    for (let distance = 1; distance <= Math.min(index, MAX_LANDMARK_DISTANCE); distance++) {
      const landmark = placeOf(index - distance, before, after);
      if (landmark >= 0)
        return { line, now: Math.min(landmark + distance + 1, after.length), isEdited: true };
    }
    return { line, now: null, isEdited: true };
  });
}
