import { parse } from 'node:path';
import { wslPathOf } from '../../common/system/path-forms';
import { withScratch } from '../base/new-files';
import { quotePath } from '../base/path-bytes';
import { PLAIN_PATCH, PLAIN_PATCH_CONFIG } from './diff';
import type { GitTarget } from './git/limit';
import { spawnGit } from './git/spawn';
import { objectFormatOf, type Content } from './objects';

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

/** Whatever the scratch repo's disk is like, each name stands for itself. */
const CONFIG = [
  ...PLAIN_PATCH_CONFIG,
  'core.ignoreCase=false',
  'core.compression=0',
  'diff.orderFile=/dev/null',
];

/**
 * A patch between two sets of files. It is made in a scratch repo, so the user's gains no object. A binary file's
 * part applies only in a repo whose ids are as long as `like`.
 */
export async function diffContents(
  before: Files,
  after: Files,
  { root, like = '', maxBytes, signal }: GitTarget & { like?: string; maxBytes?: number },
): Promise<Buffer> {
  if (before.size + after.size === 0) return Buffer.alloc(0);
  return withScratch(async (scratch) => {
    // One who works in WSL may have no other git.
    const at = { root: wslPathOf(root) ? parse(root).root : scratch, signal };
    const env = { GIT_DIR: scratch };
    await spawnGit(at, ['init', '-q', '--bare', '--template=', `--object-format=${objectFormatOf(like)}`], {
      env,
    });
    const input = [...commitOf('before', before), ...commitOf('after', after)];
    await spawnGit(at, ['fast-import', '--quiet'], { env, input, config: CONFIG });
    const args = ['diff', ...PLAIN_PATCH, '-M100%', 'before', 'after', '--'];
    return (await spawnGit(at, args, { env, config: CONFIG, maxBytes })).stdout;
  });
}
