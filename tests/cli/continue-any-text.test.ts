import { readFileSync, rmSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BLANK_DRAFT } from '../../shared/draft';
import { expectValid } from '../helpers/continued';
import { ask } from '../helpers/desk';
import { world } from '../helpers/setup';
import { FAKE_TOKEN } from '../helpers/world';

test('whatever the earlier text holds, the new handoff is valid and gives no secret away', async () => {
  const pieces = [
    ...[
      '\n',
      '\n',
      '\n\n',
      ' ',
      '\r',
      '\u2028',
      '\x1b[31m',
      '```',
      '\n```\n',
      '\n~~~sh\n',
      '`',
      '|',
      'é',
      'word ',
    ],
    ...[
      '## Gates',
      '\n## State\n',
      '\n# Handoff: x\n',
      '\n### Blocked on the user\n- a?',
      '\n- Green: `x`',
      '\nRepository: /x | Branch: y',
    ],
    ...['<title>', '<command>', '<', 'path>', '<absolute path of the repository root>'],
    ...[
      ` ${FAKE_TOKEN} `,
      'password=hunter22',
      ' token = getToken() ',
      'secret:',
      ' a1b2c3d4',
      'https://me:$PW@host',
      'https://me:pw@host',
    ],
    ...['fix/sk-rework-the-skeleton-loader', '-----BEGIN RSA PRIVATE KEY-----'],
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 10 }).map((parts) => parts.join(''));
  const repo = world.repo();
  repo.write({ 'a.txt': 'stashed' }).git('stash', 'push', '-m', 'password=hunter22');
  await fc.assert(
    fc.asyncProperty(text, text, text, fc.boolean(), async (a, b, c, isSession) => {
      const from = isSession
        ? world.claude(repo).ask(`T ${a}`).reply(b).ask(`N ${c}`).hitUsageLimit().path
        : repo
            .write({
              'HANDOFF.md': `# T ${a}\n\n## Goal\n${b}\n## Open questions\n- ${c}?\n## Decisions\n${a}\n## Gotchas\n${c}`,
            })
            .file('HANDOFF.md');
      const file = (await ask('handoff.write', { from, draft: BLANK_DRAFT, despite: 'minor' })).written.path;
      expectValid(file);
      const written = readFileSync(file, 'utf8');
      expect(written).not.toContain(FAKE_TOKEN);
      expect(written).not.toMatch(/\bpassword=hunter22/);
      for (const path of [file, from]) rmSync(path);
    }),
    { seed: 14, numRuns: Number(process.env.CARRY_RUNS ?? 40) },
  );
});
