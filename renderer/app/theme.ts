import { alpha, type CSSVariablesResolver, createTheme, type MantineColorsTuple } from '@mantine/core';

export const MONOSPACE =
  'ui-monospace, "SF Mono", "Cascadia Mono", Menlo, Consolas, "Liberation Mono", monospace';

const palette = (shades: string): MantineColorsTuple => shades.split(' ') as unknown as MantineColorsTuple;

/** Shade 6 reads on white and under white text; shade 3 reads on the dark background. */
const ACCENTS = {
  blue: palette('#eef4ff #dbe7fe #b7d0fc #86b1f9 #6099f4 #3d7ee9 #2563d9 #1d51b8 #1a4394 #183873'),
  green: palette('#ebf9ef #d0f1da #a2e2b6 #69cf8c #40b96c #269b52 #187c3e #136634 #10522b #0c4022'),
  red: palette('#fff0ef #ffdcda #fdbab6 #f9918b #f16b65 #e04843 #c72e2b #a72321 #871e1d #6a1918'),
  yellow: palette('#fff8e4 #fdedbd #f8db87 #ebc054 #d6a429 #b5820f #8f6400 #785200 #614200 #4b3300'),
  violet: palette('#f6f1ff #eadfff #d6c1fe #bfa0fa #a881f3 #9063e8 #7847d4 #6336b5 #502c93 #3f2473'),
};

const gray = palette('#f7f8fa #f0f2f5 #e6e9ed #dadee4 #c8ced6 #8f98a4 #565f6c #48505b #30363f #1d2229');
const dark = palette('#dde1e7 #bcc2cb #9ba3af #7c8491 #3a3f48 #2f333b #262930 #1c1e23 #17191d #111215');

export const theme = createTheme({
  colors: { ...ACCENTS, gray, dark },
  black: gray[9],
  primaryShade: 6,
  fontFamily: 'Inter, system-ui, -apple-system, "Segoe UI", Roboto, sans-serif',
  fontFamilyMonospace: MONOSPACE,
  fontSizes: { xs: '12px', sm: '13px', md: '13px', lg: '15px', xl: '18px' },
  spacing: { xs: '8px', sm: '12px', md: '16px', lg: '20px', xl: '32px' },
  headings: {
    fontWeight: '600',
    sizes: { h1: { fontSize: '20px' }, h2: { fontSize: '15px' }, h3: { fontSize: '13px' } },
  },
  defaultRadius: 6,
  cursorType: 'pointer',
  respectReducedMotion: true,
  components: {
    ActionIcon: { defaultProps: { variant: 'subtle', color: 'gray' } },
    Alert: { defaultProps: { p: 'xs', closeButtonLabel: 'Dismiss' } },
    Badge: {
      defaultProps: { variant: 'light', size: 'sm', radius: 'sm', tt: 'none', fw: 600, fz: 11, lts: 0 },
    },
    Button: { defaultProps: { size: 'xs', fw: 500 } },
    Checkbox: { defaultProps: { size: 'xs', radius: 'sm' } },
    Kbd: { defaultProps: { ff: 'text', fw: 500, py: 0, bd: '1px solid var(--tw-border)' } },
    Loader: { defaultProps: { size: 'xs' } },
    // The placeholder would be a child of the menu that is no item of it.
    Menu: { defaultProps: { shadow: 'md', withInitialFocusPlaceholder: false } },
    Modal: {
      defaultProps: {
        radius: 'md',
        transitionProps: { duration: 100 },
        overlayProps: { backgroundOpacity: 0.45 },
        closeButtonProps: { 'aria-label': 'Close' },
      },
    },
    Notification: { defaultProps: { withBorder: true, closeButtonProps: { 'aria-label': 'Dismiss' } } },
    SegmentedControl: { defaultProps: { size: 'xs' } },
    Select: { defaultProps: { allowDeselect: false, checkIconPosition: 'right' } },
    Switch: { defaultProps: { size: 'xs', withThumbIndicator: false } },
    Tooltip: {
      defaultProps: { openDelay: 400, fz: 'xs', events: { hover: true, focus: true, touch: false } },
    },
  },
});

/** Mantine's `light` and `subtle` variants and coloured text, as quiet tints under readable text. */
function tints(textShade: number, tintShade: 4 | 6, strength: number): Record<string, string> {
  return Object.fromEntries(
    Object.entries({ ...ACCENTS, gray }).flatMap(([name, shades]) => [
      [`--mantine-color-${name}-light`, alpha(shades[tintShade], strength)],
      [`--mantine-color-${name}-light-hover`, alpha(shades[tintShade], strength + 0.05)],
      [`--mantine-color-${name}-light-color`, `var(--mantine-color-${name}-${textShade})`],
      [`--mantine-color-${name}-text`, `var(--mantine-color-${name}-${textShade})`],
    ]),
  );
}

export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: { ...tints(7, 6, 0.1), '--mantine-color-placeholder': '#69727f' },
  dark: {
    ...tints(3, 4, 0.14),
    '--mantine-color-gray-light': alpha(gray[4], 0.1),
    '--mantine-color-error': ACCENTS.red[3],
  },
});
