/** Ruff, started. It is large: import it lazily. */
import init, { type Diagnostic, PositionEncoding, Workspace } from '@astral-sh/ruff-wasm-web';
import wasm from '@astral-sh/ruff-wasm-web/ruff_wasm_bg.wasm?url';

/** A second definition runs, but silently replaces the first, which may be a check. */
export const REDEFINITION = 'F811';

/** Misplaced statements and undefined names. Syntax errors are always reported, and style never. */
const RULES = ['F70', 'F82', REDEFINITION];

await init({ module_or_path: wasm });

// The newest syntax is allowed, since only a run shows what the expert's own Python lacks.
const workspace = new Workspace(
  { 'target-version': 'py314', lint: { select: RULES } },
  PositionEncoding.Utf16,
);

export const diagnose = (source: string): Diagnostic[] => workspace.check(source);
