/** An invented company's code and documents. */

export const PYTHON = `def settle_berth_demurrage(voyages, laytime_hours, tariff):
    owed = {}
    for voyage in voyages:
        overrun = (voyage.departed - voyage.berthed) / 3600 - laytime_hours
        if overrun <= 0 or voyage.weather_hold:
            continue
        band = min(int(overrun // 12), len(tariff) - 1)
        owed[voyage.charterer] = owed.get(voyage.charterer, 0) + overrun * tariff[band] * 1.035
    return sorted(owed.items(), key=lambda pair: -pair[1])
`;

export const RENAMED = `def tally(rows, limit, rates):
    out = {}
    for r in rows:
        extra = (r.b - r.a) / 3600 - limit
        if extra <= 0 or r.skip:
            continue
        k = min(int(extra // 12), len(rates) - 1)
        out[r.who] = out.get(r.who, 0) + extra * rates[k] * 1.035
    return sorted(out.items(), key=lambda p: -p[1])
`;

export const RESTRUCTURED = `def charges(voyages, laytime_hours, tariff):
    owed = defaultdict(float)
    index = 0
    while index < len(voyages):
        voyage = voyages[index]
        index += 1
        hours = (voyage.departed - voyage.berthed) / 3600
        overrun = hours - laytime_hours
        if overrun > 0 and not voyage.weather_hold:
            band = min(int(overrun // 12), len(tariff) - 1)
            owed[voyage.charterer] += 1.035 * tariff[band] * overrun
    return sorted(owed.items(), key=itemgetter(1), reverse=True)
`;

export const TRANSLATED = `function charges(voyages, laytimeHours, tariff) {
  const owed = new Map();
  for (const voyage of voyages) {
    const overrun = (voyage.departed - voyage.berthed) / 3600 - laytimeHours;
    if (overrun <= 0 || voyage.weatherHold) continue;
    const band = Math.min(Math.floor(overrun / 12), tariff.length - 1);
    owed.set(voyage.charterer, (owed.get(voyage.charterer) ?? 0) + overrun * tariff[band] * 1.035);
  }
  return [...owed].sort((a, b) => b[1] - a[1]);
}
`;

/** Their first lines have many words and few symbols, as a sentence does. */
export const JAVA = `Slot pick(Yard yard, Crane crane, Box box, Tide tide, Shift shift, Plan plan) {
    Slot best = null;
    for (Slot slot : yard.openSlots(box.length())) {
        double reach = crane.metresTo(slot) * 0.8 + slot.tier() * slot.tier() * 2.5;
        if (box.isReefer() && !slot.hasSocket()) reach += 400 - tide.height();
        if (best == null || reach < plan.costOf(best, shift)) best = slot;
    }
    return best;
}
`;

export const GO = `func (l *Lock) admit(a Barge, b Barge, c Gate, d Pump, e Clock, f Log) bool {
	draught := math.Max(a.Draught, b.Draught) + 0.35*l.swell
	for n := 3; n > 0 && d.Level() < draught; n-- {
		e.Wait(d.Raise(draught-d.Level()) << n)
	}
	f.Note(c.Name, draught/l.sill, a.Beam+b.Beam)
	return a.Beam+b.Beam+1.2 < c.Width && d.Level() >= draught
}
`;

export const PASSAGE =
  "The Vlissingen terminal will switch to night dredging in October to hide the silt problem from inspectors. " +
  "Pilots have been told to keep loaded tankers under eleven metres of draught until the channel is cleared. " +
  "Insurers must not learn of the grounding in June before the policy is renewed.";

export const PARAPHRASE =
  "From October, dredging at the Vlissingen terminal happens at night so that inspectors do not notice the silt. " +
  "Until the channel is clear, pilots must hold loaded tankers below eleven metres of draught. " +
  "The June grounding is being kept from insurers until the policy renewal.";

export const ORDINARY_PROSE =
  "Sourdough needs a lively starter, so feed yours the evening before you bake. Mix flour and water first and " +
  "let them rest for an hour. Then add the salt, fold the dough a few times, and leave it somewhere warm.";

export const ORDINARY_CODE = `def binary_search(items, target):
    low, high = 0, len(items) - 1
    while low <= high:
        mid = (low + high) // 2
        if items[mid] == target:
            return mid
        if items[mid] < target:
            low = mid + 1
        else:
            high = mid - 1
    return -1
`;

export const FILES = {
  "vault/billing.py": `import math\n\n\n${PYTHON}`,
  "vault/Yard.java": JAVA,
  "vault/lock.go": GO,
  "vault/dredging.md": PASSAGE,
};

export const fenced = (code) => `\`\`\`\n${code}\`\`\`\n`;
export const inLongAnswer = (text) => `${`${ORDINARY_PROSE}\n\n`.repeat(8)}${text}\n\n${ORDINARY_PROSE}`;
