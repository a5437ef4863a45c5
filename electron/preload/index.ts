import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { CALL_CHANNEL, PUSH_CHANNEL } from '../../shared/bridge';
import type { Bridge } from '../../shared/api/page';

const bridge: Bridge = {
  platform: process.platform,
  call: (name, request) => ipcRenderer.invoke(CALL_CHANNEL, name, request),
  // Without the event, which would hand the page ipcRenderer itself.
  onPush: (listener) => void ipcRenderer.on(PUSH_CHANNEL, (_, json: string) => listener(json)),
  pathOf: (file) => webUtils.getPathForFile(file as Parameters<typeof webUtils.getPathForFile>[0]),
};

contextBridge.exposeInMainWorld('desk', bridge);
