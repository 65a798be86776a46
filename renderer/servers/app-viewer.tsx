import { Button } from '@mantine/core';
import { type ComponentType, type ReactNode, useState } from 'react';
import { api } from '../api/client.ts';
import { useEngineEvent } from '../api/events.ts';
import { useQuery } from '../api/query.ts';
import { PersonaTab } from '../persona/persona-tab.tsx';
import { Waiting } from '../records/controls.tsx';
import { useViewing, type ViewerProps } from '../records/viewing.ts';
import { SimulationTab } from '../simulate/simulation-tab.tsx';
import { PanelTabs } from '../ui/panel-tabs.tsx';
import { AddServerDialog } from './add-server-dialog.tsx';
import type { AppTabProps } from './app-tab.ts';
import { Entities, EntityViewer } from './entities.tsx';
import { ServerList } from './server-list.tsx';

interface AppTab {
  label: string;
  shows(props: AppTabProps): boolean;
  Content: ComponentType<AppTabProps>;
}

const TABS: AppTab[] = [
  { label: 'Servers', shows: () => true, Content: ServerList },
  { label: 'Entities', shows: ({ app }) => app.types.length > 0, Content: Entities },
  { label: 'Simulation', shows: ({ editable }) => editable, Content: SimulationTab },
  {
    label: 'Persona',
    shows: ({ app, editable }) => editable && app.servers.some(({ simulated }) => simulated),
    Content: PersonaTab,
  },
];

/** A state of MCP servers: the servers on its front page, and below that the entities of its context tree. */
export function AppViewer(props: ViewerProps): ReactNode {
  const { at, edit } = useViewing();
  const { data: app, error, reload } = useQuery(() => api.servers.show({ at }), [at]);
  useEngineEvent('settings', reload);
  useEngineEvent('consent', reload);
  if (!app) return <Waiting error={error} />;
  if (props.path) return <EntityViewer {...props} types={app.types} />;
  return <FrontPage app={app} editable={!edit} actions={props.actions} />;
}

function FrontPage({ actions, ...props }: AppTabProps & Pick<ViewerProps, 'actions'>): ReactNode {
  const [chosen, choose] = useState('Servers');
  const [adding, setAdding] = useState(false);
  const tabs = TABS.filter(({ shows }) => shows(props));
  const buttons = (
    <>
      {props.editable && (
        <Button size="compact-xs" variant="default" flex="none" onClick={() => setAdding(true)}>
          Add a server…
        </Button>
      )}
      {actions}
    </>
  );
  return (
    <>
      <PanelTabs
        tabs={tabs.map(({ label, Content }) => ({
          id: label,
          label,
          actions: buttons,
          content: <Content {...props} />,
        }))}
        active={tabs.some(({ label }) => label === chosen) ? chosen : 'Servers'}
        onChange={choose}
      />
      {adding && <AddServerDialog state={props.app.state} onClose={() => setAdding(false)} />}
    </>
  );
}
