import uPlot from "uplot";
import { formatTime } from "../format.js";

export interface Series {
  readonly label: string;
  /** Names the colour: `--chart-TONE` in the style sheet. */
  readonly tone: string;
  readonly values: readonly (number | null)[];
}

export interface PlotSpec {
  readonly kind: "bars" | "lines";
  readonly times: readonly string[];
  readonly stepSeconds: number;
  readonly series: readonly Series[];
  formatTick(value: number): string;
}

const WHOLE_STEPS = Array.from({ length: 10 }, (_, power) => [1, 2, 5].map((digit) => digit * 10 ** power)).flat();

/** Bars are stacked by drawing running totals, tallest first. */
export function dataOf({ kind, times, series }: PlotSpec): uPlot.AlignedData {
  const heights = series.map(({ values }, index) =>
    values.map((value, step) =>
      kind === "bars" ? series.slice(0, index + 1).reduce((sum, below) => sum + (below.values[step] ?? 0), 0) : value,
    ),
  );
  return [times.map(Date.parse), ...heights.reverse()];
}

export function drawPlot(frame: HTMLElement, spec: PlotSpec, onStep: (step: number | null) => void): uPlot {
  const style = getComputedStyle(frame);
  const colour = (name: string) => style.getPropertyValue(`--${name}`);
  const hasBars = spec.kind === "bars";
  const halfStep = spec.stepSeconds * 500;
  const axis = { stroke: colour("muted"), font: `12px ${style.fontFamily}`, ticks: { show: false } };
  const drawn = ({ tone }: Series): uPlot.Series => {
    const paint = colour(`chart-${tone}`);
    return hasBars
      ? { fill: paint, width: 0, points: { show: false }, paths: uPlot.paths.bars?.({ size: [0.72, 32] }) }
      : { stroke: paint, width: 2, points: { show: true, size: 4, fill: paint } };
  };
  const isMidnight = (time: number) => formatTime(time, "clock") === formatTime(new Date(time).setHours(0, 0), "clock");
  const options: uPlot.Options = {
    width: frame.clientWidth,
    height: frame.clientHeight,
    ms: 1,
    padding: [8, 16, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false }, points: { show: false } },
    scales: {
      x: { range: (_plot, first, last) => [first - halfStep, last + halfStep] },
      y: { range: (_plot, _least, most) => [0, Math.max(most * 1.1, hasBars ? 2 : 0.1)] },
    },
    axes: [
      {
        ...axis,
        size: 26,
        space: 72,
        grid: { show: false },
        values: (_plot, ticks) => ticks.map((time) => formatTime(time, isMidnight(time) ? "day" : "clock")),
      },
      {
        ...axis,
        size: hasBars ? 40 : 58,
        ...(hasBars && { incrs: WHOLE_STEPS }),
        grid: { stroke: colour("line"), width: 1 },
        values: (_plot, ticks) => ticks.map(spec.formatTick),
      },
    ],
    series: [{}, ...spec.series.map(drawn).reverse()],
    hooks: { setCursor: [({ cursor }) => onStep(cursor.idx ?? null)] },
  };
  return new uPlot(options, dataOf(spec), frame);
}
