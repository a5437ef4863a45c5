import { onTestFinished } from 'vitest';
import { standIn } from '../../helpers/agentmemory';
import { world } from '../../helpers/setup';

/** A stand-in server that ends with the test. */
export async function serve(state) {
  const server = await standIn(state);
  onTestFinished(server.close);
  return server;
}

export async function list({ url }, env = {}) {
  const { out, err, code } = await world.runAsync(['list', '--json'], { AGENTMEMORY_URL: url, ...env });
  return { handoffs: JSON.parse(out).handoffs, err, code };
}
