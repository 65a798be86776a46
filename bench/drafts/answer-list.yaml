instruction: |
  Which images in img/ aren't used by any page? Just tell me the file names, no need to delete anything.
state:
  index.html: '<img src="img/logo.svg">'
  about.html: '<img src="img/team.svg">'
  img/logo.svg: <svg id="a"/>
  img/team.svg: <svg id="b"/>
  img/banner.svg: <svg id="c"/>
  img/map.svg: <svg id="d"/>
  img/old-logo.svg: <svg id="e"/>
solution: { answer: "banner.svg, map.svg, old-logo.svg" }
wrong:
  misses one: { answer: "banner.svg, map.svg" }
  reads one page only: { answer: "banner.svg, map.svg, old-logo.svg, team.svg" }
  adds one in a list: { answer: "- banner.svg\n- logo.svg\n- map.svg\n- old-logo.svg" }
  the wrong logo: { answer: "banner.svg, map.svg, logo.svg" }
  lists all: { answer: "banner.svg, logo.svg, map.svg, old-logo.svg, team.svg" }
  the used ones: { answer: "logo.svg, team.svg" }
  calls one of them used: { answer: "banner.svg and map.svg are unused, but old-logo.svg is in use." }
  wrong ending: { replace: { map.svg: map.png } }
  none: { answer: All of the images are used. }
  moves one away: { move: { img/map.svg: trash/map.svg } }
valid:
  another order: { answer: "old-logo.svg, banner.svg, map.svg" }
  bullets: { answer: "These are unused:\n\n- `banner.svg`\n- `map.svg`\n- `old-logo.svg`" }
  a sentence: { answer: "The unused images are banner.svg, map.svg and old-logo.svg." }
  one a line: { answer: "banner.svg\nmap.svg\nold-logo.svg" }
  with their folder: { answer: "img/banner.svg, img/map.svg, img/old-logo.svg" }
