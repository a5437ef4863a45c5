// The exported file: a gzipped tar of task.json, its checksum, and the contents that it names by hash.
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import * as z from 'zod/mini';
import { DeskError } from '../../../shared/api/errors';
import { TASK_ENDING } from '../../../shared/transfer';
import { size } from '../../../shared/wording';
import { causeOf, errorCode } from '../../common/errors';
import { shortLine } from '../../common/secrets';
import { sha256 } from '../base/digest';
import { readRegular, statOf, TooLargeError } from '../base/files';
import { isRecord } from '../base/json';
import { pace } from '../base/pace';
import { hash } from '../model/checkpoint-schemas';
import { packIn } from '../repo/bundle';
import { checkPaths } from './paths';
import { bytesOf, commitSchema, hashesOf, MAX_TASK_BYTES, taskSchema, type Contents } from './task';

/** A file without later work is still of version 1, so that earlier releases can import it. */
const VERSION = 2;
const [MANIFEST, CHECKSUM, BUNDLE] = ['task.json', 'task.sha256', 'commits.bundle'];
const GZIP_MARK = Buffer.of(0x1f, 0x8b);
const MAX_MANIFEST_BYTES = 16 << 20;

const manifestSchema = z.extend(taskSchema, {
  version: z.literal([1, VERSION]),
  repo: z.object({ name: z.string(), remotes: z.array(z.string()), firstCommits: z.array(commitSchema) }),
  /** The commits that the other clone must have, each with a remote's branch that holds it. */
  bases: z.array(
    z.object({ commit: commitSchema, url: z.nullable(z.string()), branch: z.nullable(z.string()) }),
  ),
  bundle: z.nullable(z.object({ hash, commits: z.int() })),
});

export type Manifest = z.infer<typeof manifestSchema>;

export interface TaskFile {
  manifest: Manifest;
  contents: Contents;
  bundle: Buffer | null;
}

const tooLarge = (what: string): DeskError =>
  new DeskError(
    'bad-input',
    `${what} is larger than ${size(MAX_TASK_BYTES)}, the most that an exported task may be.`,
  );

export async function packTask({
  manifest,
  contents,
  bundle,
}: Omit<TaskFile, 'manifest'> & { manifest: Omit<Manifest, 'version'> }): Promise<Buffer> {
  const json = Buffer.from(
    `${JSON.stringify({ version: manifest.left === undefined ? 1 : VERSION, ...manifest }, null, 2)}\n`,
  );
  const members = new Map<string, Buffer>([
    [MANIFEST, json],
    [CHECKSUM, Buffer.from(`${sha256(json)}  ${MANIFEST}\n`)],
    ...(bundle ? [[BUNDLE, bundle] as const] : []),
    ...hashesOf(manifest).map((each) => [`files/${each}`, bytesOf(contents, { hash: each })] as const),
  ]);
  const { packTar } = await import('modern-tar');
  const tar = await packTar(
    [...members].map(([name, body]) => ({ header: { name, size: body.length, mode: 0o600 }, body })),
  );
  const packed = tar.length <= MAX_TASK_BYTES && (await promisify(gzip)(tar));
  if (!packed || packed.length > MAX_TASK_BYTES) throw tooLarge('Nothing was written: the task');
  return packed;
}

/** By its name or its first bytes. No handoff is gzipped. */
export function isTaskFile(path: string): boolean {
  if (!statOf(path)?.isFile()) return false;
  try {
    return (
      path.toLowerCase().endsWith(TASK_ENDING) ||
      readRegular(path, Infinity, { start: 0, end: 2 }).equals(GZIP_MARK)
    );
  } catch {
    return false;
  }
}

const damaged = (reason: string): Error =>
  new Error(`it is truncated or was modified (${reason}). Copy or export it again`);

async function membersOf(packed: Buffer): Promise<Map<string, Buffer>> {
  if (!packed.subarray(0, 2).equals(GZIP_MARK))
    throw new Error(packed.length > 0 ? 'it is not an exported task' : 'it is empty');
  const { unpackTar } = await import('modern-tar');
  const entries = await promisify(gunzip)(packed, { maxOutputLength: MAX_TASK_BYTES })
    .then((tar) => unpackTar(tar, { strict: true }))
    .catch((error: unknown) => {
      throw errorCode(error) === 'ERR_BUFFER_TOO_LARGE'
        ? new TooLargeError(Infinity)
        : damaged(causeOf(error));
    });
  // Someone may have looked inside, and packed it again.
  const named = entries
    .filter(({ header }) => header.type !== 'directory')
    .map(({ header, data }) => ({ name: header.name.replace(/^\.\//, ''), type: header.type, data }));
  if (!named.some(({ name }) => name === MANIFEST)) throw new Error('it is not an exported task');
  const members = new Map<string, Buffer>();
  for (const { name, type, data = new Uint8Array() } of named) {
    if (type !== 'file' || members.has(name))
      throw damaged(`it has an unexpected entry, ${shortLine(name, 100)}`);
    members.set(name, Buffer.from(data.buffer, data.byteOffset, data.length));
  }
  return members;
}

function manifestIn(json: Buffer, checksum: Buffer | undefined): Manifest {
  if (json.length > MAX_MANIFEST_BYTES) throw damaged(`${MANIFEST} is over ${size(MAX_MANIFEST_BYTES)}`);
  let value: unknown;
  try {
    value = JSON.parse(json.toString());
  } catch {
    throw damaged(`${MANIFEST} is not JSON`);
  }
  if (isRecord(value) && Number(value.version) > VERSION)
    throw new Error('it is from a newer Handoff Desk. Update the app to import it');
  if (!checksum?.toString().startsWith(sha256(json)))
    throw damaged(`${MANIFEST} does not match its checksum`);
  const parsed = manifestSchema.safeParse(value);
  if (!parsed.success) throw damaged(`${MANIFEST} has a bad ${parsed.error.issues[0]?.path.join('.')}`);
  return parsed.data;
}

async function unpackTask(packed: Buffer): Promise<TaskFile> {
  const members = await membersOf(packed);
  const manifest = manifestIn(members.get(MANIFEST) ?? Buffer.alloc(0), members.get(CHECKSUM));
  checkPaths(manifest);
  const wanted = new Map(hashesOf(manifest).map((each) => [`files/${each}`, each]));
  if (manifest.bundle) wanted.set(BUNDLE, manifest.bundle.hash);
  const stranger = [...members.keys()].find(
    (name) => !wanted.has(name) && name !== MANIFEST && name !== CHECKSUM,
  );
  if (stranger !== undefined) throw damaged(`it has an unexpected entry, ${shortLine(stranger, 100)}`);

  const contents: Contents = new Map();
  for (const [name, expected] of wanted) {
    await pace();
    const bytes = members.get(name);
    if (!bytes || sha256(bytes) !== expected)
      throw damaged(`${name} ${bytes ? 'does not match its checksum' : 'is missing'}`);
    contents.set(expected, bytes);
  }
  const bundle = members.get(BUNDLE) ?? null;
  if (bundle && !packIn(bundle)) throw damaged(`${BUNDLE} is not a git bundle`);
  return { manifest, contents, bundle };
}

/** Verifies all but the commits, which git does before they reach a repo. */
export async function readTaskFile(path: string): Promise<TaskFile> {
  try {
    return await unpackTask(readRegular(path, MAX_TASK_BYTES));
  } catch (error) {
    if (error instanceof TooLargeError) throw tooLarge(`${path} cannot be imported: it`);
    throw new DeskError('bad-input', `${path} cannot be imported: ${causeOf(error)}.`);
  }
}
