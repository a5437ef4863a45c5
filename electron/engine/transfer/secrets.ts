// Where an export would carry something that looks like a secret. It says where, and never what.
import { shortSha } from '../../../shared/wording';
import { bytesHoldSecret, holdsSecret, MAX_SCANNED_BYTES } from '../../common/secrets';
import { pace } from '../base/pace';
import type { AddedText } from '../repo/bundle';
import type { Gathered } from './gather';
import { bytesOf, isCarried } from './task';

const TELLING_NAME =
  /(^|\/)(\.env(\.(?!example$|sample$|template$)[^/]+)?|\.netrc|\.pgpass|id_(rsa|dsa|ecdsa|ed25519)|[^/]+\.(p12|pfx|key|keystore|jks))$/i;

export interface Secrets {
  places: string[];
  /** True where there was more than we read. */
  isPartial: boolean;
}

export async function findSecretsIn({ task, contents }: Gathered, history: AddedText): Promise<Secrets> {
  const { handoff, answers, note = '', work } = task;
  const places = [
    ...(handoff.files.some((file) => bytesHoldSecret(bytesOf(contents, file))) ? ['the handoff'] : []),
    ...(answers.some(({ answer }) => holdsSecret(answer)) ? ['your answers'] : []),
    ...(holdsSecret(note) ? ['your note'] : []),
  ];
  const files = (work?.files ?? []).filter((file) => file.kind === 'file' && isCarried(file));
  for (const file of files) {
    await pace();
    if (TELLING_NAME.test(file.path) || bytesHoldSecret(bytesOf(contents, file))) places.push(file.path);
  }
  for (const { sha, text } of history.commits) {
    await pace();
    const paths = [...text.matchAll(/^\+\+\+ b\/(.*?)\t?$/gm)].map(([, path = '']) => path);
    if (holdsSecret(text) || paths.some((path) => TELLING_NAME.test(path)))
      places.push(`commit ${shortSha(sha)}`);
  }
  return { places, isPartial: history.isCut || files.some(({ size }) => size > MAX_SCANNED_BYTES) };
}
