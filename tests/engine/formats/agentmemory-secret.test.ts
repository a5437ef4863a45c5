import { describe, expect, test } from 'vitest';
import { secretFor } from '../../../electron/engine/formats/agentmemory/client';
import { session } from '../../helpers/agentmemory';
import { world } from '../../helpers/setup';
import { list, serve } from './agentmemory-server';

describe('a server whose secret is in the file', () => {
  function guarded() {
    world.write('home/.agentmemory/secret', 'right\n');
    return serve({ secret: 'right', sessions: [session('1', world.repo().path)] });
  }

  test('lets us in', async () => {
    expect((await list(await guarded())).handoffs).toHaveLength(1);
  });

  test.each([
    ['the environment has another', { AGENTMEMORY_SECRET: 'wrong' }],
    ['credentials must be explicit', { AGENTMEMORY_CREDENTIAL_MODE: 'explicit' }],
  ])('refuses us where %s', async (_, env) => {
    expect(await list(await guarded(), env)).toMatchObject({
      handoffs: [],
      err: expect.stringContaining('401'),
    });
  });
});

test.each([
  ['the .env file comes before the secret file', {}, 'dotenv'],
  ['the environment comes first', { AGENTMEMORY_SECRET: 'env' }, 'env'],
  ['a variable that was not filled in is ignored', { AGENTMEMORY_SECRET: '${AGENTMEMORY_SECRET}' }, 'dotenv'],
  ['AGENTMEMORY_ENV_FILE names another .env', { AGENTMEMORY_ENV_FILE: '~/other.env' }, 'other'],
  ['the secret file comes last', { AGENTMEMORY_ENV_FILE: '~/unfilled.env' }, 'file'],
  [
    'AGENTMEMORY_DATA_DIR moves it',
    { AGENTMEMORY_ENV_FILE: '~/none', AGENTMEMORY_DATA_DIR: '~/moved' },
    'moved',
  ],
])('%s', (_, env, secret) => {
  world.write('home/.agentmemory/.env', '# Local\r\nexport AGENTMEMORY_SECRET="dotenv" # for now\r\n');
  world.write('home/.agentmemory/secret', 'file');
  world.write('home/other.env', '\ufeffAGENTMEMORY_SECRET=other');
  world.write('home/unfilled.env', 'AGENTMEMORY_SECRET=${SECRET}');
  world.write('home/moved/secret', 'moved');
  expect(secretFor(new URL('http://localhost:1'), env)).toBe(secret);
});

describe('with a secret in the file', () => {
  const IN_ENV = { AGENTMEMORY_SECRET: 'env' };

  function chosenFor(url: string, env = {}) {
    world.write('home/.agentmemory/secret', 'file');
    return secretFor(new URL(url), env);
  }

  test.each(['http://localhost:1', 'http://[::1]:1'])('%s gets it, being loopback', (url) => {
    expect(chosenFor(url)).toBe('file');
  });

  test('another host does not get it', () => {
    expect(chosenFor('https://example.com')).toBeNull();
  });

  test("another host gets the environment's over https", () => {
    expect(chosenFor('https://example.com', IN_ENV)).toBe('env');
  });

  test.each(['http://example.com', 'http://localhost.example.com'])(
    '%s gets none, being plain http',
    (url) => {
      expect(chosenFor(url, IN_ENV)).toBeNull();
    },
  );
});
