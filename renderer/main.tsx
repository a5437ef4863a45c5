import './styles/tokens.css';
import './styles/base.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { once } from '../shared/memo';
import { followKeys } from './commands/keys';
import { followPointer } from './commands/pointer';
import { call } from './engine/call';
import { queryClient } from './engine/queries';
import { keepFocusOffBody } from './list-model/focus';
import { App } from './shell/App';
import { followPushes, setStatus } from './shell/pushes';
import { Boundary } from './ui/Boundary';

function draw(): void {
  createRoot(document.getElementById('root') ?? document.body).render(
    <QueryClientProvider client={queryClient}>
      <Boundary
        fallback={
          <p className="note">
            Something went wrong in the window. Close it and open it again; nothing is lost.
          </p>
        }
      >
        <App />
      </Boundary>
    </QueryClientProvider>,
  );
}

keepFocusOffBody();
// The first rows come from memory, and waiting for them spares drawing an empty window first.
followPushes(once(() => flushSync(draw)));
followKeys();
followPointer();
// It fails only while the engine is down, and the status is pushed when that is back.
call('desk.status').then(setStatus, () => undefined);
