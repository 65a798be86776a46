import { Kbd, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { formatKeys } from '../app/keys.ts';
import { Dialog } from '../ui/dialog.tsx';
import classes from './shortcuts.module.css';
import { SHORTCUTS } from './shortcuts.ts';

export function ShortcutsDialog({ onClose }: { onClose(): void }): ReactNode {
  return (
    <Dialog title="Keyboard shortcuts" size={1080} yOffset={24} onClose={onClose}>
      <div className={classes.places}>
        {Object.entries(SHORTCUTS).map(([place, shortcuts]) => (
          <section key={place} aria-label={place}>
            <Title order={3}>{place}</Title>
            <dl>
              {shortcuts.map(([label, ...all]) => (
                <div key={label}>
                  <dt>{label}</dt>
                  <dd>
                    {all.map((keys) => (
                      <Kbd key={keys}>{formatKeys(keys)}</Kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
