import { useDebouncedValue, useElementSize, useIntersection } from '@mantine/hooks';
import { IconFileBroken, IconLock } from '@tabler/icons-react';
import type { PDFDocumentProxy } from 'pdfjs-dist';
import { type ReactNode, useRef } from 'react';
import { count } from '#shared/format.ts';
import { useQuery } from '../api/query.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { ErrorAlert } from '../ui/error-alert.tsx';
import { Loading } from '../ui/loading.tsx';
import { openPdf, TextLayer } from './pdf.ts';
import classes from './viewers.module.css';

const WIDEST = 900;

export function PdfViewer({ base64 }: { base64: string }): ReactNode {
  const {
    data: pdf,
    error,
    loading,
  } = useQuery(
    (signal) => {
      const task = openPdf(base64);
      signal.addEventListener('abort', () => void task.destroy());
      return task.promise;
    },
    [base64],
  );
  if (loading) return <Loading />;
  if (pdf) return <Pages pdf={pdf} />;
  return /password/i.test(error?.message ?? '') ? (
    <EmptyState icon={IconLock} title="This PDF is locked with a password">
      To open it in another program, restore the state to a folder from States.
    </EmptyState>
  ) : (
    <EmptyState icon={IconFileBroken} title="This PDF cannot be shown">
      It is damaged, or is not the kind of file that its name says. {error?.message}
    </EmptyState>
  );
}

function Pages({ pdf }: { pdf: PDFDocumentProxy }): ReactNode {
  const { ref, width: room } = useElementSize();
  const [width] = useDebouncedValue(Math.min(WIDEST, Math.floor(room)), 100);
  const numbers = Array.from({ length: pdf.numPages }, (_, index) => index + 1);
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keys scroll it. */}
      <div className={classes.pages} tabIndex={0}>
        <div ref={ref}>
          {width > 0 &&
            numbers.map((number) => <Page key={number} pdf={pdf} number={number} width={width} />)}
        </div>
      </div>
      <footer className={classes.facts}>{count(pdf.numPages, 'page')}</footer>
    </>
  );
}

/** Drawn while it is in sight, with its text on top to select and to read aloud. */
function Page({ pdf, number, width }: { pdf: PDFDocumentProxy; number: number; width: number }): ReactNode {
  const { ref, entry } = useIntersection();
  const sheet = useRef<HTMLDivElement>(null);
  const inSight = entry?.isIntersecting ?? false;
  const { data: page, error: unread } = useQuery(() => pdf.getPage(number), [pdf, number]);
  const natural = page?.getViewport({ scale: 1 }) ?? { width: 210, height: 297 };
  const scale = width / natural.width;

  const { error: undrawn } = useQuery(
    async (signal) => {
      if (!page || !inSight) return sheet.current?.replaceChildren();
      const viewport = page.getViewport({ scale: scale * devicePixelRatio });
      const canvas = Object.assign(document.createElement('canvas'), {
        width: viewport.width,
        height: viewport.height,
      });
      const drawing = page.render({ canvas, viewport });
      signal.addEventListener('abort', () => drawing.cancel());
      await drawing.promise;
      const container = document.createElement('div');
      await new TextLayer({
        container,
        textContentSource: page.streamTextContent(),
        viewport: page.getViewport({ scale }),
      }).render();
      if (!signal.aborted) sheet.current?.replaceChildren(canvas, container);
    },
    [page, inSight, scale],
  );

  return (
    <section
      ref={ref}
      className={classes.page}
      aria-label={`Page ${number}`}
      style={{ width, height: natural.height * scale, ...{ '--total-scale-factor': scale } }}
    >
      <ErrorAlert error={unread ?? undrawn} title="This page is damaged" m="xs" />
      <div ref={sheet} className={classes.sheet} />
    </section>
  );
}
