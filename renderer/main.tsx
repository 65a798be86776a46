import '@mantine/core/styles.css';
import '@mantine/notifications/styles.css';
import './app/global.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './app/app.tsx';
import { keepScrollersReachable } from './ui/scrollers.ts';

const root = document.getElementById('root');
if (!root) throw new Error('index.html has no #root.');

keepScrollersReachable(document.body);
createRoot(root).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
