import { describe, expect, test } from 'vitest';
import { LANGUAGES } from '../../../electron/engine/formats/common/free-text/words';
import { parsed } from '../../helpers/desk';

const read = (text: string, name = 'HANDOFF.md') => parsed(text, name);
const stepOf = (body: string) => read(`# Tide tables\n\n${body}`).nextStep;

test.each([
  '## Next steps',
  '### Action items',
  '## To resume',
  '**Next steps:**',
  'Next steps\n----------',
  '## 7. 🚀 Recommended next steps, in order',
  '## Next three priorities',
  '## Notes and next steps',
  "## What's left",
  '## Remaining human actions',
  '## Next authorized stage',
  '## Do these first',
  '## Próxima fase',
  '## Следующий этап',
  '## 下一课',
  'When resuming:',
  "What's left / next steps:",
  '## Prompt for the next session\n1. Read this file',
  '## Next steps / future work',
  '## Limitations and next steps',
  '## Priority work after the move',
  'Next steps:',
])('the next step under %j', (heading) =>
  expect(stepOf(`${heading}\n\n- [x] over\n- [ ] **First** thing\n- Second`)).toBe('First thing'),
);

describe('of several headings', () => {
  test.each([
    ['a step beats advice', '## Notes for the next session', '## Next steps'],
    ['the one step beats the list', '## Next steps', '## Immediate next action'],
    ['next steps beat what remains', '## TODO', '## Next steps'],
    ['next steps beat how to resume', '## How to resume', '## Next steps'],
    ['what is out of scope never counts', '## Next steps (out of scope)', '## TODO'],
    ['nor what is put off', '## Next steps and ideas (later)', '## TODO'],
    ['nor what not to do', '## What not to do next', '## TODO'],
    ['nor what is done', '## Next steps (done)', '## TODO'],
    ["nor an earlier session's plan", '## Previous session\n### Next steps', '## TODO'],
    ['the latest entry of a log speaks', '## 2026-03-01\n### Next steps', '## 2026-03-02\n### Next steps'],
  ])('%s', (_, worse, better) =>
    expect(stepOf(`${worse}\n\n- Wrong one\n\n${better}\n\n- Right one`)).toBe('Right one'),
  );
});

test.each([
  ['subheadings', '## Next steps\n### 1. Record the lobby track\n- Mono', 'Record the lobby track'],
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
  ['a list of names', '## Next steps\nIt fails.\n\nLeave out:\n- `a.c`\n- `b.c`', 'Leave out: `a.c`'],
  ['a lead that asks for work', '## Next steps\nAdd a rail:\n- Oak', 'Add a rail: Oak'],
  ['a heading that only hints', '## Suggested start\n1. Fix the rail', 'Fix the rail'],
  ['a label in a paragraph', 'It is painted. Remaining: sand it.', 'Remaining: sand it.'],
  [
    'a subheading with a word for advice',
    '## TODO\n### Tests for the lint rules',
    'Tests for the lint rules',
  ],
  ['an item that goes on', '## Next steps\n1. On the deck:\n   - sand it', 'On the deck: sand it'],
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
])('%j is passed over', (item) => expect(stepOf(`## Next steps\n1. ${item}\n2. Sand it`)).toBe('Sand it'));

test('what follows the reading in one item is the step', () =>
  expect(stepOf('## Next steps\n1. Read this file, then sand it')).toBe('Sand it'));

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
