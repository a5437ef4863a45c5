import { causeOf } from '../../../common/errors';
import { wslGitIn } from '../../base/wsl';
import { gitEnvironment, gitTimeoutMs, readOnlyConfig } from './environment';
import { faultIn, GitError } from './errors';
import { withGitProcess, type GitTarget } from './limit';
import { gitProgram } from './program';
import { git } from './run';

/**
 * Runs one command through simple-git, as read-only as our own runner. It serves where the output is text; it decodes
 * all output as UTF-8, hides exit codes and is slow on silent commands, so checks do not use it.
 */
export async function gitText(at: GitTarget, args: string[]): Promise<string> {
  // It has no place for the arguments that choose a distribution.
  if (wslGitIn(at.root, [])) return (await git(at, args)).stdout.toString();
  const { simpleGit, GitPluginError } = await import('simple-git');
  return withGitProcess(at, args, async () => {
    const env = gitEnvironment();
    const binary = gitProgram();
    const config = readOnlyConfig(false);
    try {
      const client = simpleGit({
        baseDir: at.root,
        binary,
        abort: at.signal,
        config,
        allowConfig: config.map((setting) => setting.slice(0, setting.indexOf('='))),
        allowEnvironment: Object.keys(env),
        timeout: { block: gitTimeoutMs() },
        unsafe: { allowUnsafeCustomBinary: true, allowUnsafeConfigEnvCount: true },
      });
      return await client.env(env).raw(args);
    } catch (error) {
      at.signal?.throwIfAborted();
      const stderr = causeOf(error);
      const isTimeout = error instanceof GitPluginError && error.plugin === 'timeout';
      throw new GitError(
        isTimeout ? { kind: 'timeout', seconds: gitTimeoutMs() / 1000 } : faultIn(at.root, stderr),
        { args, stderr, exitCode: null },
      );
    }
  });
}
