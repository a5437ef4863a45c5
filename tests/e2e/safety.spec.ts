import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { BLANK_DRAFT } from '../../shared/draft';
import { expect, test } from '../helpers/window';
import { FAKE_TOKEN } from '../helpers/world';

/** A server that notes what is asked of it. */
async function listening() {
  const requests = [];
  const server = createServer((request, response) => response.end(`${requests.push(request.url)}`));
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, requests, close: () => server.close() };
}

test("a handoff's text stays text, loads nothing and hides its secrets", async ({ world, open }) => {
  const { url, requests, close } = await listening();
  const html = `<img src="${url}/html" onerror="document.title='ran'">`;
  world.dirty('shop', {
    title: `<b>Bold</b>`,
    next: FAKE_TOKEN,
    goal: `${html} <script>document.title='ran'</script> ![chart](${url}/image) [web](${url}/page) [script](javascript:alert(1)) [file](file:///x) ${FAKE_TOKEN}`,
  });
  const desk = await open();
  const desktop = await desk.recordDesktop();
  for (const tab of ['Overview', 'Document'])
    await test.step(`in the ${tab} tab`, async () => {
      await desk.tab(tab);
      await expect(desk.detail()).toContainText('[image: chart]');
      await expect(desk.detail().getByRole('link')).toHaveText(['web']);
      await expect(desk.page.locator('#root').locator('img, script, b')).toHaveCount(0);
      expect(await desk.page.content()).not.toContain(FAKE_TOKEN);
    });

  await test.step('a web link goes to the browser', async () => {
    await desk.page.getByRole('link').click();
    await expect.poll(desktop.opened).toEqual([['openExternal', `${url}/page`]]);
  });
  expect(requests).toEqual([]);
  close();
});

test('the page is shut in', async ({ world, open }) => {
  const { url, requests, close } = await listening();
  const { file } = world.dirty();
  const desk = await open();
  await expect(desk.row()).toContainText('In sync');

  await test.step('the bridge refuses what is not in the contract', async () => {
    const desktop = await desk.recordDesktop();
    const calls = [
      ['handoff.show', { id: file, what: 'file' }],
      ['handoff.show', { id: '0'.repeat(16), what: 'file' }],
      ['constructor', {}],
      ['handoff.setState', { targets: 'all' }],
      ['handoff.setState', { targets: [file], state: 'done' }],
      ['handoff.write', { repo: world.repo('other').path, from: file, draft: BLANK_DRAFT, despite: 'all' }],
      ['system.openLink', { url: `file://${file}` }],
    ];
    const outcomes = await desk.page.evaluate(
      (list) => Promise.all(list.map(([name, request]) => window.desk.call(name, request))),
      calls,
    );
    expect(outcomes.map(({ isOk }) => isOk)).toEqual(calls.map(() => false));
    expect(await desktop.opened()).toEqual([]);
  });

  await test.step('the page can run no inline script, reach no server and go nowhere else', async () => {
    const attempts = await desk.page.evaluate(async (address) => {
      const script = Object.assign(document.createElement('script'), { textContent: 'window.ran = true' });
      document.body.append(script);
      const fetched = await fetch(address).then(
        () => true,
        () => false,
      );
      const popup = window.open(address);
      location.href = address;
      return {
        fetched,
        popup,
        ran: 'ran' in window,
        node: ['require', 'process', 'Buffer'].filter((name) => name in window),
      };
    }, url);
    expect(attempts).toEqual({ fetched: false, popup: null, ran: false, node: [] });
    const state = () =>
      desk.app.evaluate(({ BrowserWindow }) =>
        BrowserWindow.getAllWindows().map(({ webContents }) => ({
          url: webContents.getURL(),
          isLoading: webContents.isLoading(),
          ...webContents.getLastWebPreferences(),
        })),
      );
    await expect.poll(state).toMatchObject([
      {
        url: 'app://desk/index.html',
        isLoading: false,
        sandbox: true,
        contextIsolation: true,
        nodeIntegration: false,
      },
    ]);
    expect(requests).toEqual([]);
    close();
  });
});

test('damaged data of our own is reported, and a crashed page comes back with the list', async ({
  world,
  open,
}) => {
  world.dirty();
  world.write(`${world.data}/states.json`, '{');
  const desk = await open();
  await expect(desk.page.getByRole('alert')).toContainText('has been renamed to');
  await expect(desk.row()).toContainText('In sync');
  await desk.button('Dismiss notices').click();
  await expect(desk.page.getByRole('alert')).toHaveCount(0);

  await desk.app.evaluate(({ BrowserWindow }) =>
    process.kill(BrowserWindow.getAllWindows()[0].webContents.getOSProcessId(), 'SIGKILL'),
  );
  // Playwright gives up on a page that has crashed, so the main process reads the new one.
  const text = () =>
    desk.app.evaluate(({ BrowserWindow }) => {
      const { webContents } = BrowserWindow.getAllWindows()[0];
      return webContents.isCrashed() || webContents.isLoading()
        ? ''
        : Promise.race([
            webContents.executeJavaScript('document.body.innerText'),
            new Promise((resolve) => setTimeout(resolve, 500, '')),
          ]);
    });
  await expect.poll(text).toMatch(/Fix the export.*In sync.*crashed and was reloaded/s);
});
