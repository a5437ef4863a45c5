import './styles/tokens.css';
import './styles/base.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { once } from '../shared/memo';
import { call } from './engine/call';
import { followPushes } from './engine/pushes';
import { queries, queryClient } from './engine/queries';
import { App } from './shell/App';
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

// The first rows come from memory, and waiting for them spares drawing an empty window first.
followPushes(once(() => flushSync(draw)));
void queryClient.prefetchQuery(queries.status());
void call('page.listen');
