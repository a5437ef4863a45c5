import type { SimpleGit } from 'simple-git';
import { causeOf } from '../../../common/errors';
import { gitEnvironment, gitProgram, gitTimeoutMs, READ_ONLY_CONFIG } from './environment';
import { faultIn, GitError } from './errors';
import { withGitProcess, type GitTarget } from './limit';

/**
 * Runs one command through simple-git, as read-only as our own runner. It serves where its parsers help and the
 * output is text; it decodes all output as UTF-8, hides exit codes and is slow on silent commands, so checks do
 * not use it.
 */
export async function withClient<T>(
  at: GitTarget,
  command: string,
  ask: (client: SimpleGit) => Promise<T>,
): Promise<T> {
  const { simpleGit, GitError: ClientError, GitPluginError } = await import('simple-git');
  return withGitProcess(at, [command], async () => {
    const env = gitEnvironment();
    const binary = gitProgram();
    try {
      const client = simpleGit({
        baseDir: at.root,
        binary,
        abort: at.signal,
        config: READ_ONLY_CONFIG,
        allowConfig: READ_ONLY_CONFIG.map((setting) => setting.slice(0, setting.indexOf('='))),
        allowEnvironment: Object.keys(env),
        timeout: { block: gitTimeoutMs() },
        unsafe: { allowUnsafeCustomBinary: true, allowUnsafeConfigEnvCount: true },
      });
      return await ask(client.env(env));
    } catch (error) {
      at.signal?.throwIfAborted();
      const args = (error instanceof ClientError && error.task?.commands) || [command];
      const stderr = causeOf(error);
      const isTimeout = error instanceof GitPluginError && error.plugin === 'timeout';
      throw new GitError(
        isTimeout ? { kind: 'timeout', seconds: gitTimeoutMs() / 1000 } : faultIn(at.root, stderr),
        { args, stderr, exitCode: null },
      );
    }
  });
}
