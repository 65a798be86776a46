/** pdf.js, set up. The legacy build also runs in a browser that is a year or two old. */
import {
  GlobalWorkerOptions,
  getDocument,
  type PDFDocumentLoadingTask,
} from 'pdfjs-dist/legacy/build/pdf.mjs';
import workerUrl from 'pdfjs-dist/legacy/build/pdf.worker.min.mjs?url';

export { TextLayer } from 'pdfjs-dist/legacy/build/pdf.mjs';

GlobalWorkerOptions.workerSrc = workerUrl;

/** Fonts, character maps and image decoders, each fetched from the engine when a document needs it. */
const RESOURCES = import.meta.glob<string>(
  '../../node_modules/pdfjs-dist/{cmaps,standard_fonts,wasm}/*.{bcmap,pfb,ttf,wasm}',
  { query: '?url&no-inline', import: 'default', eager: true },
);

class BundledResources {
  async fetch({ filename }: { filename: string }): Promise<Uint8Array> {
    const url = Object.entries(RESOURCES).find(([path]) => path.endsWith(`/${filename}`))?.[1];
    if (!url) throw new Error(`pdf.js has no ${filename}.`);
    return new Uint8Array(await (await fetch(url)).arrayBuffer());
  }
}

export function openPdf(base64: string): PDFDocumentLoadingTask {
  return getDocument({
    data: atob(base64),
    BinaryDataFactory: BundledResources,
    useWorkerFetch: false,
    isEvalSupported: false,
  });
}
