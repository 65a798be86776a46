import type { Traits } from '#shared/environment.ts';

const description = 'It is copied into the workspace, and is never changed.';

export const traits: Traits = {
  label: 'Files',
  item: 'file',
  sources: [
    { label: 'Folder', description, pick: 'folder' },
    { label: 'Archive (.zip, .tar.gz)', description, pick: 'archive', mark: '\\.(zip|tgz|tar(\\.gz)?)"?$' },
    {
      label: 'Container',
      description: 'A folder in a Docker or Podman container, which is only read.',
      pick: 'container folder',
      example: 'docker:web:/srv/files',
      mark: '^docker:(?=[^:/]+:)',
    },
  ],
  destinations: [{ label: 'Folder', description: 'It must be new or empty.', pick: 'folder' }],
  editable: true,
};
