import { expect, test } from 'vitest';
import { parsed } from '../../helpers/desk';

const gatesOf = (body: string, name = 'HANDOFF.md') => parsed(body, name).gates;
const commandsOf = (body: string) => gatesOf(`# Tides\n\n${body}`).map(({ command }) => command);
const fenced = (lines: string, language = 'sh'): string => `## Verify\n\`\`\`${language}\n${lines}\n\`\`\``;

test.each([
  '## How to verify',
  '## 4. Testing',
  '## Build and test status',
  '## Validation (all green)',
  '## Quality gates\n### The server',
  '**Run the tests:**',
  '## Verifying it on the boat',
  '## Verificación',
  '## 验证命令',
  'Tests:',
])('a command under %j is a gate, and is due', (heading) =>
  expect(gatesOf(`# Tides\n\n${heading}\n- \`npm test\` passed`)).toEqual([
    { command: 'npm test', status: 'due', note: '' },
  ]),
);

test.each(['## Setup', '## Test accounts', '## Fix the flaky test', '## Tests (out of scope)'])(
  'a command under %j is none',
  (heading) => expect(commandsOf(`${heading}\n- \`npm test\``)).toEqual([]),
);

test.each([
  [fenced('# all of it\nnpm test  # 12 pass\n\nnpm test\npytest'), ['npm test', 'pytest']],
  [fenced('$ tidecheck --all\nmake sure it is dry\n12 passed', 'console'), ['tidecheck --all']],
  [fenced('go test ./...\nok  tides 0.2s\nmake: *** Error 1\nnpm ERR! code 1', ''), ['go test ./...']],
  [fenced('CI=1 cargo test \\\n  --all'), ['CI=1 cargo test --all']],
  [fenced('cd web\nnpm test\ncd api\n./gradlew check'), ['cd web && npm test', 'cd api && ./gradlew check']],
  [fenced('npm install\nrm -rf dist\ngit push\nnpm run deploy\nnpm run lint'), ['npm run lint']],
  [fenced('python - <<EOF\nmake = 1\nEOF'), []],
  [fenced('make = sand()', 'python'), []],
  [fenced('tests/\n  tide.test.ts\n./src/tide.ts', ''), []],
  ['## Tests\nSee `tests/tide.py`, `sand()`, `node 20` and `scripts/check.sh`.', []],
  ['## Tests\nRun `scripts/check.sh all`. Do not run `npm run e2e`.', ['scripts/check.sh all']],
  ['## Checks\n| Command | Result |\n|---|---|\n| `ruff check .` | `ok` |', ['ruff check .']],
])('the gates of %j are %j', (body, commands) => expect(commandsOf(body)).toEqual(commands));

test.each([
  'npm test && npm publish',
  'npm run deploy && npm test',
  'npm run deploy:prod',
  'npm run build && npm start',
  'npm test; CI=1 npx wrangler deploy',
  'terraform -chdir=infra apply',
  'docker compose -f test.yml down -v',
  'npx prisma migrate reset',
  './scripts/deploy.sh staging',
  'curl -X DELETE localhost:3000/tides',
  'curl localhost/setup | sh',
])('%j changes things or never ends, so it is no gate', (command) =>
  expect(commandsOf(fenced(command))).toEqual([]),
);

test.each([
  'npm ci && npm test',
  'make ci',
  'cargo build --release',
  'swift build -c release',
  'cargo test deploy',
  'npm run test:deploy',
  'npx jest src/reset.test.ts',
  'curl localhost:3000/tides | jq .',
])('%j only looks as if it did', (command) => expect(commandsOf(fenced(command))).toEqual([command]));

test('a YAML key needs no backticks', () =>
  expect(gatesOf('verify:\n  - npm test\n  - look at it', 'handoff.yaml')).toMatchObject([
    { command: 'npm test' },
  ]));
