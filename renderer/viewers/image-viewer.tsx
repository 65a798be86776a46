import { IconPhotoOff } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { EmptyState } from '../ui/empty-state.tsx';
import classes from './viewers.module.css';

export function ImageViewer({ path, source }: { path: string; source: string }): ReactNode {
  const [size, setSize] = useState('');
  const [damaged, setDamaged] = useState<string>();
  const [actual, setActual] = useState(false);
  if (damaged === source) {
    return (
      <EmptyState icon={IconPhotoOff} title="This image cannot be shown">
        It is damaged, or is not the kind of file that its name says.
      </EmptyState>
    );
  }
  return (
    <>
      <button
        type="button"
        className={classes.image}
        aria-label="Actual size"
        aria-pressed={actual}
        onClick={() => setActual(!actual)}
      >
        <img
          alt={path}
          src={source}
          onLoad={({ currentTarget }) =>
            setSize(`${currentTarget.naturalWidth} × ${currentTarget.naturalHeight} pixels`)
          }
          onError={() => setDamaged(source)}
        />
      </button>
      <footer className={classes.facts}>{size}</footer>
    </>
  );
}

/** As an image, an SVG runs no script and fetches nothing. */
export function SvgViewer({ text, path }: { text: string; path: string }): ReactNode {
  return <ImageViewer path={path} source={`data:image/svg+xml,${encodeURIComponent(text)}`} />;
}
