import { setImmediate as turn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { CheckQueue } from '../../../electron/engine/desk/check-queue';

/** A queue with one slot, whose runs last until the test ends them. */
function heldQueue() {
  const runs = [];
  const queue = new CheckQueue(
    1,
    (folder, requests) => new Promise((end, fail) => runs.push({ folder, requests, end, fail })),
  );
  return { queue, runs, started: () => runs.map(({ folder }) => folder) };
}

test('the most urgent folder of a batch goes first', async () => {
  const { queue, started } = heldQueue();
  queue.add('later', 'background', null);
  queue.add('in sight', 'visible', null);
  await turn();
  expect(started()).toEqual(['in sight']);
});

test('a waiting folder that comes into sight moves to the front', async () => {
  const { queue, runs, started } = heldQueue();
  for (const folder of ['a', 'b', 'c']) queue.add(folder, 'background', null);
  await turn();
  queue.raise('c', 'visible');
  runs[0].end();
  await turn();
  expect(started()).toEqual(['a', 'c']);
});

test("the user's own request does not wait behind a repo that hangs", async () => {
  const { queue, started } = heldQueue();
  queue.add('hung', 'background', null);
  await turn();
  queue.add('asked for', 'now', null);
  await turn();
  expect(started()).toEqual(['hung', 'asked for']);
});

test('requests made during a run share the next one, and settle with that', async () => {
  const { queue, runs } = heldQueue();
  queue.add('a', 'now', 1);
  await turn();
  const settled = [];
  for (const request of [2, 3]) queue.add('a', 'now', request).then(() => settled.push(request));
  runs[0].end();
  await turn();
  expect(settled).toEqual([]);
  runs[1].end();
  await turn();
  expect(runs.map(({ requests }) => requests)).toEqual([[1], [2, 3]]);
  expect(settled).toEqual([2, 3]);
});

test('a run that fails tells its caller and frees its slot', async () => {
  const { queue, runs, started } = heldQueue();
  const failing = queue.add('a', 'background', null);
  queue.add('b', 'background', null);
  await turn();
  runs[0].fail(new Error('broken'));
  await expect(failing).rejects.toThrow('broken');
  await turn();
  expect(started()).toEqual(['a', 'b']);
});
