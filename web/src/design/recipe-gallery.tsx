// The gallery of recipes: common house rules, each with what it would do to the open rulebook.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ignoreDoubleTap } from "../double-tap";
import { formEngine } from "../engine-client";
import { ProblemMessage, useRequest } from "../engine-request";
import { type Choice, choiceField, Menu } from "../fields";
import type { RecipeCard, RecipeEffect } from "../protocol";
import type { DesignStore } from "./design-store";
import { WrappingMenu } from "./wrapping-menu";

function EffectFigures({ effect }: { effect: RecipeEffect }): JSX.Element {
  return (
    <p class="effect">
      <span>{effect.label}</span>
      <span>
        <span class="unseen">from </span>
        {effect.before} <span aria-hidden="true">→</span>
        <span class="unseen">to</span> <b>{effect.after}</b>
      </span>
    </p>
  );
}

function Recipe(props: { card: RecipeCard; onChoose(isWanted: boolean): void }): JSX.Element {
  const { id, title, about, status, effect, note } = props.card;
  const isApplied = status === "applied";
  const verb = isApplied ? "Take out" : "Apply";
  return (
    <li class={`recipe ${status}`} data-recipe={id}>
      <h3>
        {title} {isApplied && <span class="badge">applied</span>}
      </h3>
      <p>{about}</p>
      {note && <p class="note">{note}</p>}
      {(isApplied || status === "offered") && (
        <div class="offer">
          {effect && <EffectFigures effect={effect} />}
          <button
            aria-label={`${verb}: ${title}`}
            onClick={ignoreDoubleTap(() => props.onChoose(!isApplied))}
          >
            {verb}
          </button>
          {effect && <small>{effect.case}</small>}
        </div>
      )}
    </li>
  );
}

/** With a `search`, it shows the recipes that match, whatever their topic. */
export function RecipeGallery(props: {
  store: DesignStore;
  fileName: string;
  search: string;
}): JSX.Element {
  const { store, fileName, search } = props;
  const [topic, setTopic] = useState("");
  const [action, setAction] = useState("");
  const isSearch = search.trim() !== "";
  const view = { topic, search, action };
  const { files } = store.requestContext(fileName);
  // The other engine is left free for the odds that a recipe has just changed.
  const request = useRequest("recipes", { file: fileName, view, files }, formEngine);
  const { done: gallery, problem } = request.result ?? {};
  const choose = (id: string, isWanted: boolean): void => {
    const recipe = { id, action: gallery?.action ?? "", is_wanted: isWanted };
    void store.edit({ change: "recipe", file: fileName, recipe });
  };
  const actionChoices: Choice[] = [["", "Everyone"], ...(gallery?.actions ?? [])];
  const hasCards = gallery !== undefined && gallery.cards.length > 0;
  return (
    <section class="gallery" aria-label="Recipes" aria-busy={request.isBusy}>
      <h2 class="unseen">Recipes</h2>
      {problem && !isSearch && <ProblemMessage problem={problem} />}
      {gallery && (hasCards || !isSearch) && (
        <div class="filters">
          {!isSearch && (
            <Menu
              name="topic"
              label="Show"
              choices={gallery.topics.map((name) => [name, name])}
              value={request.isBusy && topic ? topic : gallery.topic}
              onEdit={setTopic}
            />
          )}
          {gallery.actions.length > 1 && (
            <WrappingMenu
              field={choiceField("recipes-for", "For", actionChoices)}
              value={request.isBusy ? action : gallery.action}
              onEdit={setAction}
            />
          )}
        </div>
      )}
      {hasCards && (
        <ul class="recipes">
          {gallery.cards.map((card) => (
            <Recipe key={card.id} card={card} onChoose={(isWanted) => choose(card.id, isWanted)} />
          ))}
        </ul>
      )}
      {gallery && !hasCards && !isSearch && (
        <p class="note">None of these would change anything here.</p>
      )}
    </section>
  );
}
