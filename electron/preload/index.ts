import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { CALL_CHANNEL, PUSH_CHANNEL } from '../../shared/bridge';
import type { Bridge } from '../../shared/api/page';

const early: string[] = [];
const keep = (_: unknown, json: string): void => void early.push(json);

const bridge: Bridge = {
  platform: process.platform,
  call: (name, request) => ipcRenderer.invoke(CALL_CHANNEL, name, request),
  onPush(listener) {
    // Without the event, which would hand the page ipcRenderer itself.
    ipcRenderer.off(PUSH_CHANNEL, keep).on(PUSH_CHANNEL, (_, json: string) => listener(json));
    for (const json of early.splice(0)) listener(json);
  },
  pathOf: (file) => webUtils.getPathForFile(file as Parameters<typeof webUtils.getPathForFile>[0]),
};

contextBridge.exposeInMainWorld('desk', bridge);

// Asked for here, the rows cross while the page's script loads.
ipcRenderer.on(PUSH_CHANNEL, keep);
void bridge.call('page.listen', undefined);
