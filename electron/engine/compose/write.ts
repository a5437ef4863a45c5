import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Draft } from '../../../shared/draft';
import type { Desk } from '../desk/desk';
import { WRITER } from '../formats';
import { causeOf, errorCode } from '../../common/errors';
import { DeskError } from '../../../shared/api/errors';
import { findSecrets, holdsSecret } from '../../common/secrets';
import type { Continuation } from '../model/continuation';
import { writeNewFile } from '../system/new-file';
import { readRepoFacts } from './facts';

function refuseBlanks({ title, nextStep }: Draft): void {
  if (!title.trim()) throw new DeskError('bad-input', 'A handoff needs a title.');
  if (!nextStep.trim()) throw new DeskError('bad-input', 'A handoff needs a next step.');
}

function refuseSecrets(draft: Draft): void {
  for (const [field, value] of Object.entries(draft)) {
    const name = field === 'nextStep' ? 'next step' : field;
    if (holdsSecret([value].flat().join('\n')))
      throw new DeskError(
        'bad-input',
        `Nothing was written: there is a secret in the ${name}. Name it, and leave its value out.`,
      );
  }
}

async function writeNew(stem: string, text: string): Promise<string> {
  await mkdir(dirname(stem), { recursive: true });
  for (let attempt = 1; ; attempt++) {
    const path = `${stem}${attempt > 1 ? `-${attempt}` : ''}.md`;
    try {
      await writeNewFile(path, text);
      return path;
    } catch (error) {
      if (errorCode(error) !== 'EEXIST') throw error;
    }
  }
}

/** Writes a new handoff for the repo around `folder`, and returns its path. It never overwrites. */
export async function writeHandoff(
  desk: Desk,
  folder: string,
  draft: Draft,
  signal: AbortSignal,
  earlier?: Continuation,
): Promise<string> {
  if (!earlier) refuseBlanks(draft);
  refuseSecrets(draft);
  const { text, stem } = WRITER.compose(
    draft,
    await readRepoFacts(desk, folder, signal),
    new Date(),
    earlier,
  );
  const { problems } = WRITER.parse({
    path: stem,
    foundIn: null,
    savedAt: Date.now(),
    text: () => text,
    bytes: () => Buffer.from(text),
    companion: () => '',
    watch: () => undefined,
  });
  const [problem] = [
    ...findSecrets(text).problems,
    ...problems.filter(({ severity }) => severity === 'error'),
  ];
  if (problem)
    throw new DeskError(
      'bad-input',
      `Nothing was written, since the handoff would not be valid. ${problem.message}`,
    );
  try {
    return await writeNew(stem, text);
  } catch (error) {
    throw new DeskError(
      'not-saved',
      `The handoff could not be written in ${dirname(stem)}: ${causeOf(error)}.`,
    );
  }
}
