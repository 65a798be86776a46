import type { AppView } from '#shared/servers.ts';

/** What each tab of a state's front page is given. */
export interface AppTabProps {
  app: AppView;
  /** Whether it is shown in the States view, where a change is saved as the state's next version. */
  editable: boolean;
}
