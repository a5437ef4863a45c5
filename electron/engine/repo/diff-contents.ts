import { withScratch } from '../base/new-files';
import { quotePath } from '../base/path-bytes';
import { PLAIN_PATCH, PLAIN_PATCH_CONFIG } from './diff';
import { spawnGit } from './git/spawn';
import type { Content } from './objects';

export type Files = Map<string, Content>;

function commitOf(ref: string, files: Files): (string | Buffer)[] {
  return [
    `commit refs/heads/${ref}\ncommitter <> 0 +0000\ndata 0\n`,
    ...[...files].flatMap(([path, { mode, bytes }]) => [
      `M ${mode} inline ${quotePath(path)}\ndata ${bytes.length}\n`,
      bytes,
      '\n',
    ]),
  ];
}

/** A patch between two sets of files. It is made in a scratch repo, so the user's gains no object. */
export async function diffContents(
  before: Files,
  after: Files,
  { maxBytes, signal }: { maxBytes?: number; signal?: AbortSignal },
): Promise<Buffer> {
  if (before.size + after.size === 0) return Buffer.alloc(0);
  return withScratch(async (scratch) => {
    const at = { root: scratch, signal };
    const env = { GIT_DIR: scratch };
    await spawnGit(at, ['init', '-q', '--bare', '--template='], { env });
    const input = [...commitOf('before', before), ...commitOf('after', after)];
    await spawnGit(at, ['fast-import', '--quiet'], { env, input, config: ['core.compression=0'] });
    const args = ['diff', ...PLAIN_PATCH, '-M100%', 'before', 'after', '--'];
    return (await spawnGit(at, args, { env, config: PLAIN_PATCH_CONFIG, maxBytes })).stdout;
  });
}
