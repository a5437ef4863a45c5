import type { SimpleGit } from 'simple-git';
import { causeOf } from '../../common/errors';
import { gitEnvironment, gitProgram, gitTimeoutMs, READ_ONLY_CONFIG } from './environment';
import { gitFailure } from './errors';

/**
 * Runs simple-git as read-only as our own runner. It serves where its parsers help and the output is text;
 * it decodes all output as UTF-8, hides exit codes and is slow on silent commands, so checks do not use it.
 */
export async function withClient<T>(folder: string, ask: (client: SimpleGit) => Promise<T>): Promise<T> {
  const { simpleGit } = await import('simple-git');
  const env = gitEnvironment();
  const binary = gitProgram();
  try {
    const client = simpleGit({
      baseDir: folder,
      binary,
      config: READ_ONLY_CONFIG,
      allowConfig: READ_ONLY_CONFIG.map((setting) => setting.slice(0, setting.indexOf('='))),
      allowEnvironment: Object.keys(env),
      timeout: { block: gitTimeoutMs() },
      unsafe: { allowUnsafeCustomBinary: true, allowUnsafeConfigEnvCount: true },
    });
    return await ask(client.env(env));
  } catch (error) {
    throw gitFailure(folder, causeOf(error));
  }
}
