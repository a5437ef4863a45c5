import { stageDemo } from '../../build/demo';
import { session, standIn } from '../helpers/agentmemory';
import { expect, test } from '../helpers/window';

test('each format of the demo has its own detail', async ({ world, open }) => {
  stageDemo(world.env);
  const desk = await open();

  await test.step('a parked task says so', async () => {
    await expect(desk.row('Keep the navigation')).toContainText('Parked');
  });

  await test.step('a .handoff shows its files, and is copied whole', async () => {
    await desk.view('billing').click();
    await desk.row('Finish the retry queue').click();
    await expect(desk.detail()).toContainText('delivered on the third try');
    await desk.button('src/queue.ts It was changed').click();
    await expect(desk.detail().locator('.code-lines')).toContainText('jobs.push(job);');
    await desk.button('Copy the whole file').click();
    await expect.poll(desk.clipboard).toMatch(/^# handoff v2/);
  });

  await test.step('a hyperflow package shows its progress, and gives its command', async () => {
    await desk.row('Split invoices').click();
    await expect(desk.detail()).toContainText('1 of 2 tasks done');
    await desk.press('Enter');
    await expect.poll(desk.clipboard).toBe('/hyperflow:handoff pickup split-invoices');
  });

  await test.step('a subagent-mcp record shows when it is done', async () => {
    await desk.row('Move sessions').click();
    await expect(desk.detail()).toContainText(/Done when.*against a real Redis/);
  });

  await test.step('a source that is turned off leaves the list', async () => {
    await desk.settings('Sources');
    await expect(desk.page.getByRole('group', { name: 'hyperflow' })).toContainText('1 handoff · Watching');
    await desk.page.getByRole('switch', { name: 'hyperflow' }).uncheck();
    await desk.press('Escape');
    await expect.poll(desk.titles).toEqual(['Move sessions to Redis', 'Finish the retry queue']);
  });
});

test("agentmemory's sessions are listed while its server lets us in", async ({ world, open }) => {
  const repo = world.repo();
  const summary = { title: 'Auth refresh', narrative: 'Should logout end every device?', concepts: ['jwt'] };
  const server = await standIn({
    sessions: [session('1', repo.path, { summary })],
    results: [{ sessionId: '1', observation: { title: 'Rotate on use' } }],
  });
  const desk = await open();
  await desk.settings('Sources');
  const source = desk.page.getByRole('group', { name: 'agentmemory' });

  await test.step('it is turned on in Settings', async () => {
    await source.getByRole('textbox', { name: 'Server' }).fill(server.url);
    await source.getByRole('switch').check();
    await expect(source).toContainText('1 handoff · Connected');
    await desk.press('Escape');
  });

  await test.step('a session leads with its question', async () => {
    await expect(desk.detail().getByRole('listitem')).toHaveText(['Rotate on use']);
    await expect(desk.detail()).toContainText(
      /Waiting on you.*Should logout end every device\?.*Rotate on use/s,
    );
  });

  await test.step('its prompt is copied', async () => {
    await desk.button('Copy prompt: Auth refresh').click();
    await expect.poll(desk.clipboard).toBe(`/handoff ${repo.path}`);
  });

  await test.step('a refusal shows as its status', async () => {
    server.state.secret = 'changed';
    await desk.refresh();
    await desk.settings('Sources');
    await expect(source).toContainText('refused the secret (401)');
  });

  await test.step('its status and rows belong to the address now set', async () => {
    server.state.secret = null;
    await desk.refresh();
    await expect(source).toContainText(`1 handoff · Connected to ${server.url}`);
    const second = await standIn({ behaviour: 'silent' });
    await source.getByRole('textbox', { name: 'Server' }).fill(second.url);
    await desk.press('Enter');
    await expect.poll(() => second.requests.length).toBeGreaterThan(0);
    await expect(source).toContainText('0 handoffs');
    await expect(source).not.toContainText('Connected');
    second.close();
  });
  server.close();
});

test('a handoff written over a done one in a repo is pending again', async ({ world, open }) => {
  const repo = world.codeRepo().write({ 'HANDOFF.md': '# First' });
  const desk = await open();
  await desk.button('Mark done').click();
  await expect(desk.rows()).toHaveCount(0);
  repo.write({ 'HANDOFF.md': '# Second' });
  await expect(desk.row('Second')).toContainText('Unchanged');
});
