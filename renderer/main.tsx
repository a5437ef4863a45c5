import './styles/tokens.css';
import './styles/base.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { followPushes } from './engine/pushes';
import { queries, queryClient } from './engine/queries';
import { App } from './shell/App';
import { Boundary } from './ui/Boundary';

followPushes();
void queryClient.prefetchQuery(queries.rows());
void queryClient.prefetchQuery(queries.status());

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
