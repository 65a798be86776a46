import { SegmentedControl } from '@mantine/core';
import { IconFocusCentered, IconTableOff, IconZoomIn, IconZoomOut } from '@tabler/icons-react';
import { type ReactNode, useId, useMemo, useState } from 'react';
import { type Schema, titleOf } from '#shared/schema.ts';
import { EmptyState } from '../ui/empty-state.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import classes from './diagram.module.css';
import { type Box, DETAILS, type Detail, draw, HEAD, LINE } from './diagram-layout.ts';
import { useViewport } from './use-viewport.ts';

const FEW = 5;

interface DiagramProps {
  schema: Schema;
  /** With little room, it starts with less detail. */
  roomy: boolean;
  onOpen(path: string): void;
}

/** Tables, and an arrow for each foreign key. It fills a flex column. Load it lazily: it brings the layout library. */
export function Diagram({ schema, roomy, onOpen }: DiagramProps): ReactNode {
  const tip = useId();
  const [detail, setDetail] = useState<Detail>(roomy || schema.relations.length <= FEW ? 'Keys' : 'Names');
  const [lit, setLit] = useState<string>();
  const drawing = useMemo(() => draw(schema, detail), [schema, detail]);
  const { transform, frame, zoom, refit } = useViewport(drawing);
  if (drawing.boxes.length === 0)
    return (
      <EmptyState icon={IconTableOff} title="There are no tables">
        Create them in a task's SQL console, and save the sandbox as a new version.
      </EmptyState>
    );
  return (
    <div className={classes.diagram}>
      <div {...frame} className={classes.frame} role="application" aria-label="Diagram">
        <svg role="presentation">
          <marker id={tip} viewBox="0 0 8 8" refX={8} refY={4} markerWidth={7} markerHeight={7} orient="auto">
            <path d="M0,0 L8,4 L0,8 z" fill="context-stroke" />
          </marker>
          <g transform={transform}>
            {drawing.arrows.map(({ key, path }) => (
              <path
                key={JSON.stringify(key)}
                className={classes.arrow}
                d={path}
                markerEnd={`url(#${tip})`}
                data-lit={lit === key.from || lit === key.to || undefined}
              >
                <title>{`${key.columns.join(', ')} → ${key.references.join(', ')}`}</title>
              </path>
            ))}
            {drawing.boxes.map((box) => (
              <TableBox key={box.table.path} box={box} onOpen={onOpen} onLight={setLit} />
            ))}
          </g>
        </svg>
      </div>
      <div className={classes.controls}>
        <SegmentedControl<Detail>
          aria-label="Detail"
          p={2}
          data={[...DETAILS]}
          value={detail}
          onChange={(next) => {
            setDetail(next);
            refit();
          }}
        />
        <IconButton icon={IconZoomOut} label="Zoom out" onClick={() => zoom(-1)} />
        <IconButton icon={IconZoomIn} label="Zoom in" onClick={() => zoom(1)} />
        <IconButton icon={IconFocusCentered} label="Fit" onClick={refit} />
      </div>
    </div>
  );
}

interface TableBoxProps extends Pick<DiagramProps, 'onOpen'> {
  box: Box;
  onLight(path: string | undefined): void;
}

function TableBox({
  box: { table, title, lines, x, y, width, height },
  onOpen,
  onLight,
}: TableBoxProps): ReactNode {
  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no button.
    <g
      className={classes.box}
      role="button"
      tabIndex={0}
      aria-label={titleOf(table)}
      transform={`translate(${x} ${y})`}
      onClick={() => onOpen(table.path)}
      onKeyDown={({ key }) => key === 'Enter' && onOpen(table.path)}
      onPointerEnter={() => onLight(table.path)}
      onPointerLeave={() => onLight(undefined)}
      onFocus={() => onLight(table.path)}
      onBlur={() => onLight(undefined)}
    >
      <rect width={width} height={height} rx={6} />
      {lines.length > 0 && <line x2={width} y1={HEAD} y2={HEAD} />}
      <text x={10} y={19} data-role="title">
        {title}
      </text>
      {lines.map(({ text, role }, at) => (
        <text key={`${role} ${text}`} x={10} y={HEAD + (at + 1) * LINE - 1} data-role={role}>
          {text}
        </text>
      ))}
    </g>
  );
}
