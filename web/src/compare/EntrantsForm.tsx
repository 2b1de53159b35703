import type { JSX } from "preact";
import { CATALOG } from "../../generated/catalog";
import { Check, TextArea, WholeField } from "../controls/Fields";
import { EXAMPLE_FORMULA } from "../controls/StrategyField";
import { texts } from "../language";
import { NUMBERS } from "../state/link";
import { notify } from "../state/notices";
import { KNUTH } from "./KnuthCheck";
import { change, compare, entrantsOf, settings } from "./state";

export function EntrantsForm(): JSX.Element {
  const t = texts();
  const { strategies, own } = settings.value;
  const tick = (name: string, isOn: boolean): void => {
    change({ strategies: CATALOG.strategies.filter((other) => (other === name ? isOn : strategies.includes(other))) });
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    if (entrantsOf(settings.value).length > 0) compare();
    else notify({ text: (t) => t.compare.chooseOne });
  };
  return (
    <form class="card stack" onSubmit={submit}>
      <fieldset>
        <legend>
          <h2>{t.compare.strategies}</h2>
        </legend>
        <div class="entrants">
          {[...new Set([...CATALOG.strategies, ...strategies])].map((name) => (
            <Check
              key={name}
              label={name}
              help={t.strategies[name]}
              value={strategies.includes(name)}
              onChange={(isOn) => tick(name, isOn)}
            />
          ))}
        </div>
      </fieldset>
      <TextArea
        label={t.compare.own}
        example={`${EXAMPLE_FORMULA}\nentropy:pool=consistent`}
        value={own}
        onChange={(own) => change({ own })}
      />
      <p class="help">{t.formulaHelp}</p>
      <details>
        <summary>
          <b>{t.compare.chance}</b>
        </summary>
        <div class="fields">
          {NUMBERS.map((key) => (
            <WholeField
              key={key}
              label={t.compare[key]}
              least={key === "seed" ? 0 : 1}
              example={t.automatic}
              value={settings.value[key]}
              onChange={(value) => change({ [key]: value })}
            />
          ))}
        </div>
      </details>
      <div class="buttons">
        <button type="submit" class="primary">
          {t.compare.run}
        </button>
        <button type="button" onClick={() => compare(KNUTH)}>
          {t.knuth.reproduce}
        </button>
      </div>
    </form>
  );
}
