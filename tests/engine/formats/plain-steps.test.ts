import { describe, expect, test } from 'vitest';
import { LANGUAGES } from '../../../electron/engine/formats/common/free-text/languages';
import { blocksOf, parsed } from '../../helpers/desk';

const read = (text: string, name = 'HANDOFF.md') => parsed(text, name);
const stepOf = (body: string) => read(`# Tide tables\n\n${body}`).nextStep;

test.each([
  '## Next steps',
  '### Action items',
  '**Next steps:**',
  'Next steps\n----------',
  '## 7. 🚀 Recommended next steps, in order',
  '## Next three priorities',
  '## Notes and next steps',
  "## What's left",
  '## Do these first',
  "What's left / next steps:",
  '## Next steps / future work',
  'Next steps:',
])('the next step under %j', (heading) =>
  expect(stepOf(`${heading}\n\n- [x] over\n- [ ] **First** thing\n- Second`)).toBe('First thing'),
);

test.each([
  '## 다음 단계 옵션\n\n### A. 램프 배선\n\n### B. 부표 도색',
  '## Next step\n\nThe lamp OR the buoy.',
  '## Prossimi passi (proposta)\n\n1. Cablare la lampada',
  '## Boundaries and next action\n\n- No upload ran during the split.\n- Review the commits',
  '## The gallery\n\n### Suggested order\n\n1. Photographs',
  '## Próximos pasos posibles\n\n1. Cablear la lámpara',
  '## 未完成 / 明确边界\n\n- 灯已经接好了',
  '## Next step\n\nThe crawl was dispatched but failed.\n\nThen:\n1. Merge its results',
  '## Next steps\n\n1. **Fix the lamp — implemented on Monday.** It is brighter.',
])('a choice, a remark or a later step is no next step: %j', (body) => expect(stepOf(body)).toBeNull());

test.each([
  ['1. **The lamp:** it is too dim.', 'The lamp: it is too dim.'],
  ['If continuing this project, focus on:\n\n1. Wire the lamp', 'Wire the lamp'],
])('under Next steps, %j is one', (body, step) => expect(stepOf(`## Next steps\n\n${body}`)).toBe(step));

test('full-width letters read like plain ones', () => {
  expect(stepOf('## Ｎｅｘｔ　ｓｔｅｐｓ\n\n1. ［ｘ］ Over\n2. Wire the lamp')).toBe('Wire the lamp');
  const steps = 'next_steps:\n  - task: Over\n    status: ｄｏｎｅ\n  - task: Wire the lamp\n';
  expect(read(steps, 'handoff.yaml').nextStep).toBe('Wire the lamp');
});

test.each([
  'Remaining human actions',
  'Next authorized stage',
  'Próxima fase',
  'Следующий этап',
  '下一课',
  'Priority work after the move',
])('%j gives no step, and is shown first', async (heading) => {
  const handoff = read(`# Tide tables\n\n## Context\n\nIt is calm.\n\n## ${heading}\n\n- Sand the rail`);
  expect([handoff.nextStep, (await blocksOf(handoff))[0].heading]).toEqual([null, heading]);
});

test('under what is left, a mere name is a step only with a box to tick', () => {
  expect(stepOf('## Remaining work\n\n1. The rail')).toBeNull();
  expect(stepOf('## Remaining work\n\n- [ ] The rail')).toBe('The rail');
});

test.each(['## To resume', 'When resuming:', '## Limitations and next steps'])(
  'under %j, only an item that asks for work is the step',
  (heading) => {
    expect(stepOf(`${heading}\n\n- [x] over\n- Sand the rail\n- Second`)).toBe('Sand the rail');
    for (const item of ['The rail', 'Run `docker compose up`'])
      expect(stepOf(`${heading}\n\n1. ${item}\n2. Sand the rail`)).toBeNull();
  },
);

describe('of several headings', () => {
  test.each([
    ['a step beats advice', '## Notes for the next session', '## Next steps'],
    ['the one step beats the list', '## Next steps', '## Immediate next action'],
    ["the file's steps beat one topic's", '## The hull\n### Next step', '## Next steps'],
    ['next steps beat what remains', '## TODO', '## Next steps'],
    ['next steps beat how to resume', '## How to resume', '## Next steps'],
    ['what is out of scope never counts', '## Next steps (out of scope)', '## TODO'],
    ['nor what is put off', '## Next steps and ideas (later)', '## TODO'],
    ['nor what not to do', '## What not to do next', '## TODO'],
    ['nor what is done', '## Next steps (done)', '## TODO'],
    ["nor an earlier session's plan", '## Previous session\n### Next steps', '## TODO'],
    ['the latest entry of a log speaks', '## 2026-03-01\n### Next steps', '## 2026-03-02\n### Next steps'],
  ])('%s', (_, worse, better) =>
    expect(stepOf(`${worse}\n\n- Paint it\n\n${better}\n\n- Sand it`)).toBe('Sand it'),
  );
});

test.each([
  ['subheadings', '## Next steps\n### 1. Record the lobby track\n- Mono', 'Record the lobby track\n- Mono'],
  ['a group', '## Next steps\n### High priority\n- Sand it', 'Sand it'],
  ['a named group', '## Next steps\n### Backend\n- Sand it', 'Backend: Sand it'],
  ['a finished subheading', '## Next steps\n### Paint ✅\n- Old\n### P1\n- Sand it', 'Sand it'],
  ['a table', '## Next steps\n| # | Task |\n|---|---|\n| 1 | Paint ✅ |\n| 2 | Sand it |', 'Sand it'],
  ['the heading itself', '## Next task: sand the lower deck', 'Sand the lower deck'],
  ['a label', 'Last action: painted.\nNext: sand it\nOwner: me', 'Sand it'],
  ['a bulleted label', '## Status\n- **Next step:** sand it\n- Tests pass', 'Sand it'],
  ['a sentence', '## State\nIt is painted. The next step is to sand it.', 'The next step is to sand it.'],
  ['a command', 'Next step:\n```sh\nnpm run sand\n```', '`npm run sand`'],
  ['a tag', '<next_action>Sand it</next_action>', 'Sand it'],
  ['a list of names', '## Next steps\nIt fails.\n\nRemove:\n- `a.c`\n- `b.c`', 'Remove:\n- `a.c`\n- `b.c`'],
  ['a lead that asks for work', '## Next steps\nAdd a rail:\n- Oak', 'Add a rail:\n- Oak'],
  ['a list that a line announces', '## State\nGood next steps, by value:\n- Rails', 'Rails'],
  ['a label in a paragraph', 'It is painted. Remaining: sand it.', 'Remaining: sand it.'],
  [
    'a subheading with a word for advice',
    '## Next steps\n### Tests for the lint rules',
    'Tests for the lint rules',
  ],
  ['an item that goes on', '## Next steps\n1. On the deck:\n   - sand it', 'On the deck:\n- sand it'],
])('a step in %s', (_, body, step) => expect(stepOf(body)).toBe(step));

test.each([
  'Read this file.',
  'Re-read `docs/PLAN.md` and the README',
  'Run `git status`',
  'Do not touch the schema. It is frozen.',
  '~~Paint it~~',
  '✅ Paint it',
  '**Paint it** — ✅ DONE (two coats).',
  '**Status**: it is painted',
  '**Pending**: None currently',
  'High priority: nothing.',
  '先阅读本文档',
  'Review the existing code base',
  '`rm HANDOFF.md`',
  'First `git rm -f docs/HANDOFF.md`, so that it is not committed.',
  'Delete this file once you have read it',
  'Update or archive the handoff.',
  'Start a new session',
  '`npm install` (it takes a minute)',
  'Confirm the clean state',
])('%j is passed over', (item) => expect(stepOf(`## Next steps\n1. ${item}\n2. Sand it`)).toBe('Sand it'));

test.each(['Read this file, then sand it', 'Run `rm HANDOFF.md`. Then sand it'])(
  'of %j, the step is what follows the housekeeping',
  (item) => expect(stepOf(`## Next steps\n1. ${item}`)).toBe('Sand it'),
);

test.each([
  'Remove the handoff timeout from the radio',
  'Delete the merged branches',
  'Get the rail fixed',
  'Complete the rail',
  'The rail is loose. Tighten it.',
  'Read the plan and add a rail',
  'CD pipeline for the deck',
  'README.md: add the rail',
  'Finish the deck (bow: ✅, stern: open)',
  'Read `docs/PLAN.md`, then sand the rail',
])('%j is a step', (item) => expect(stepOf(`## Next steps\n1. ${item}\n2. Paint`)).toBe(item));

describe.each([
  ['finished work', '## Next steps\n- The rail is now merged.\n- Oak'],
  ['finished work', '## Next steps\n1. Fixed the rail\n2. Oak'],
  ['finished work', '## Next session\n**Round 2 landed (Monday):**\n- The rail'],
  ['finished work', '## Next steps\nShipped today:\n- The rail'],
  ['finished work', '## Next steps\nAll planned tasks are complete.\n\n- A rail'],
  ['a proposal', '## Next steps\n1. Optional: add a rail\n2. Paint'],
  ['a proposal', '## Next steps\n- Consider a rail'],
  ['a proposal', '## Next steps\n- We could add a rail'],
  ['a proposal', '## Next steps\n- Add a rail (optional)'],
  ['a proposal', '## Next steps\n- If it wobbles, add a rail'],
  ['a proposal', '## Possible next steps\n- Add a rail'],
  ['a proposal', '## Suggested start\n1. Fix the rail'],
  ['a choice', '## Next steps\nTwo options, your call:\n1. Add a rail\n2. Add a rope'],
  ['a choice', '## Next steps\n### Option A: add a rail\n### Option B: add a rope'],
  ['later work', '## Next steps\n### Future work\n- Add a rail'],
  ['later work', '## Next steps (after the launch)\n- Add a rail'],
  ['one topic of several', '## Deck\n### Next steps\n- Add a rail\n## Hull\n### Next steps\n- Tar it'],
  ['a remark', '## Open items\n- The rail is loose.'],
  ['a remark', '## Open threads\n- Rail height'],
  ['a remark', '## Next steps\n- The deck is dry.'],
  ['a leftover', '## TODO\n- Add a rail\n## Next steps\n- [x] Paint'],
  ['a remark', '## Next session\n1. The deck is dry since Monday.'],
  ['a remark', '## Next step\nEvery launch is the skipper’s call.'],
  ['a remark', '## TODO\n- Nothing holds the rail'],
  ['work that may be saved by now', '## Next steps\n1. Commit these changes\n2. Paint'],
  ['a slot', '## Next step\nTODO: describe it'],
  ['a slot', '## Next steps\n1. [first thing]'],
  ['a ranked series', '## Next steps\nP0: the bow, which leaks a little.\n\nP1, in order:\n1. Add a rail'],
  ['a remark', '## Remaining considerations\n1. Rail height'],
  ['a list of something else', '## Next steps\nKey files:\n- `rail.c`'],
])('%s in %j', (_, body) => {
  const read = () => parsed(`# Tide tables\n\n## Parts\nOak.\n\n## Goal\nA boat.\n\n${body}`, 'HANDOFF.md');

  test('is no step', () => expect(read().nextStep).toBeNull());

  test("opens the overview, under the file's heading", async () => {
    const [first] = await blocksOf(read());
    expect(body).toContain(`## ${first.heading}\n`);
  });
});

test('an unsure section leaves the one that it lies in', async () =>
  expect(await blocksOf(read('# Tides\n## State\nHalf.\n### Next steps\n- Maybe a rail'))).toMatchObject([
    { heading: 'Next steps', text: '- Maybe a rail' },
    { heading: 'State', text: 'Half.' },
  ]));

test('an unsure step still shows that work is left', () => {
  expect(read('# Tides\nStatus: done\n## Next steps\n- Maybe a rail').saysDone).toBeUndefined();
  expect(read('next: maybe a rail', 'handoff.yaml').isNoHandoff).toBe(false);
});

test.each([
  '## Session 8\n### Next steps\n- Sand it\n## Session 7\n### Next steps\n- Paint it',
  '## Session 1\n### Next steps\n- Paint it\n## Session 2\n### Next steps\n- Sand it',
  '## 2026-03-01\nOak.\n## Next steps\n- Paint it\n## 2026-03-02\nPainted.\n## TODO\n- Sand it',
  '## Next steps\n- Sand it\n## 2026-03-02\nPainted.\n## 2026-03-01\nNext: paint it',
])("a log's earlier plans give way in %j", (body) => expect(stepOf(body)).toBe('Sand it'));

test.each([
  '## Next steps\nNone.\n## TODO\n- An idea',
  '## Notes for the next agent\n- The owner writes informally',
  '## Known limitations and follow-ups\n- It is slow',
  '## Limitations and next steps\n- It is slow',
  '## 2026-03-02\nAll is sanded.\n## 2026-03-01\n### Next steps\n- Sand it',
  '## Suggested stack\n- Oak and brass',
  '## Start here\n1. `docs/map.md` — the index. Read it first.\n2. The tickets',
  '## What changed (do not redo; continue from here)\n- The rail',
  '## Next.js setup\n- Use the app router',
  '## Remaining\nThere is a little polish.',
  '```\n## Next steps\n- In a fence\n```',
])('no step is made of %j', (body) => expect(stepOf(body)).toBeNull());

test.each([
  ['Edit src/**/*.ts, then run **all** tests', 'Edit src/**/*.ts, then run all tests'],
  ['Skip **/dist/** and **/*.map', 'Skip **/dist/** and **/*.map'],
  ['**Lint src/**/*.ts** again', 'Lint src/**/*.ts again'],
  ['Pass f(**a, **b) the 2**8 cases', 'Pass f(**a, **b) the 2**8 cases'],
  ['__init__.py needs `**kw`', '__init__.py needs `**kw`'],
])('the text %j survives', (text, step) => expect(stepOf(`## Next steps\n- ${text}`)).toBe(step));

describe('languages', () => {
  const HEADINGS = {
    English: ['Next steps', 'Open questions', 'Current branch', 'Last updated: March 4, 2026'],
    Spanish: ['Próximos pasos', 'Preguntas abiertas', 'Rama actual', 'Fecha: 4 de marzo de 2026'],
    French: ['Prochaines étapes', 'Questions ouvertes', 'Branche', 'Dernière mise à jour : 4 mars 2026'],
    Portuguese: ['PROXIMOS PASSOS', 'Perguntas em aberto', 'Branch atual', 'Data: 4 de março de 2026'],
    Catalan: ['Propers passos', 'Preguntes obertes', 'Branca', 'Actualitzat: 4 de març de 2026'],
    Italian: ['Prossimi passi', 'Domande aperte', 'Branch attivo', 'Aggiornato: 4 marzo 2026'],
    German: ['Nächste Schritte', 'Offene Fragen', 'Aktueller Branch', 'Stand: 04.03.2026'],
    Dutch: ['Volgende stappen', 'Open vragen', 'Huidige branch', 'Datum: 4 maart 2026'],
    Turkish: ['SIRADAKİ ADIMLAR', 'Açık sorular', 'Aktif dal', 'Tarih: 4 Mart 2026'],
    Russian: ['Следующие шаги', 'Открытые вопросы', 'Текущая ветка', 'Обновлено: 4 марта 2026'],
    Chinese: ['三、下一步计划', '待確認問題', '当前分支', '最后更新：2026年3月4日'],
    Japanese: ['次にやること', '確認事項', '作業ブランチ', '最終更新日：2026/03/04'],
    Korean: ['다음 할 일', '확인 필요', '현재 브랜치', '작성일: 2026년 3월 4일'],
  };

  test.each(Object.keys(LANGUAGES))('a handoff in %s is read', (language) => {
    const [next, questions, branch, date] = HEADINGS[language];
    expect(
      read(`# Tides\n\n${date}\n${branch}: \`tide\`\n\n## ${questions}\n- Why?\n\n## ${next}\n1. Sand`),
    ).toMatchObject({
      nextStep: 'Sand',
      openQuestions: [{ text: 'Why?' }],
      recorded: { branch: 'tide' },
      writtenAt: '2026-03-04T00:00:00.000Z',
    });
  });
});

test.each([
  ['## Open design questions\n1. Why?\n2. [x] How?', ['Why?']],
  ['## Blockers\nNone.', []],
  ['## Preguntas abiertas\nNinguna.', []],
  ['## Open questions\n### 1. Why?\nSome context.', ['Why?']],
  ['## Resolved blockers\n- The key', []],
  ['Blockers: the key is missing', ['The key is missing']],
])('the questions in %j are %j', (body, texts) =>
  expect(read(`# Tides\n\n${body}`).openQuestions.map(({ text }) => text)).toEqual(texts),
);
