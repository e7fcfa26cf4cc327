// The limits in Discord's documentation. Each function returns the ones that a payload breaks.

type Check = (holds: unknown, rule: string) => void;

function broken(checks: (check: Check) => void): string[] {
  const rules: string[] = [];
  checks((holds, rule) => void (holds || rules.push(rule)));
  return rules;
}

const fits = (text, most: number, least = 1) =>
  typeof text === "string" && text.trim().length >= least && text.length <= most;
const fitsIfGiven = (text, most: number) => text == null || fits(text, most, 0);
const areUnique = (values: unknown[]) => new Set(values).size === values.length;

export function messageFaults({ content, embeds = [], components = [] }, hasFiles = false) {
  return broken((check) => {
    check(content || embeds.length || components.length || hasFiles, "a message cannot be empty");
    check(fitsIfGiven(content, 2000), "content: 2000");
    checkEmbeds(embeds, check);
    checkRows(components, check);
  });
}

function checkEmbeds(embeds, check: Check) {
  const texts: (string | undefined)[] = [];
  check(embeds.length <= 10, "embeds: 10");
  for (const { title, description, footer, author, fields = [] } of embeds) {
    check(fitsIfGiven(title, 256), "title: 256");
    check(fitsIfGiven(description, 4096), "description: 4096");
    check(!footer || fits(footer.text, 2048), "footer: 2048");
    check(!author || fits(author.name, 256), "author: 256");
    check(fields.length <= 25, "fields: 25");
    for (const { name, value } of fields) {
      check(fits(name, 256) && fits(value, 1024), `field ${name}: 256 and 1024`);
      texts.push(name, value);
    }
    texts.push(title, description, footer?.text, author?.name);
  }
  check(texts.join("").length <= 6000, "embeds in all: 6000");
}

function checkRows(rows, check: Check) {
  const all = rows.flatMap((row) => row.components);
  check(rows.length <= 5, "rows: 5");
  check(areUnique(all.map((each) => each.custom_id)), "custom_id: unique");
  for (const { type, components } of rows) {
    const most = components.some((each) => each.type !== 2) ? 1 : 5;
    check(
      type === 1 && components.length >= 1 && components.length <= most,
      "a row: 5 buttons or a menu",
    );
  }
  for (const { type, custom_id, label, emoji, style, placeholder, options } of all) {
    check(fits(custom_id, 100), "custom_id: 100");
    if (type === 2) {
      check(
        (fits(label, 80) || emoji) && style >= 1 && style <= 4,
        "button: label 80, and a style",
      );
      continue;
    }
    check(type === 3 && options.length >= 1 && options.length <= 25, "menu: 1 to 25 options");
    check(fitsIfGiven(placeholder, 150), "placeholder: 150");
    check(areUnique(options.map((option) => option.value)), "option values: unique");
    check(options.filter((option) => option.default).length <= 1, "menu: one default");
    for (const option of options) {
      const isShort = fits(option.label, 100) && fits(option.value, 100);
      check(isShort && fitsIfGiven(option.description, 100), "option: 100");
    }
  }
}

export function commandFaults(command, allowedInstalls: number[]) {
  return broken((check) => {
    const visit = ({ name, description, options = [], choices = [] }) => {
      check(
        /^[-_a-z0-9]{1,32}$/.test(name) && fits(description, 100),
        `${name}: name and description`,
      );
      check(options.length <= 25 && choices.length <= 25, `${name}: 25 options or choices`);
      check(
        choices.every((choice) => fits(choice.name, 100)),
        `${name}: choice names 100`,
      );
      options.forEach(visit);
    };
    visit(command);
    const installs = command.integration_types ?? [];
    check(
      installs.every((type) => allowedInstalls.includes(type)),
      "integration_types: not enabled",
    );
  });
}
