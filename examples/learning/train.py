"""Teach a linear policy to beat random play at boom-boom, by REINFORCE. Saves it for bot.py."""

from pathlib import Path

import numpy as np

import kaboard_pettingzoo

GAME, OPTIONS = "boomboom", {"size": 5}
WEIGHTS = Path(__file__).with_name("weights.npy")
GAMES = 2000
LEARNING_RATE = 0.05


def features(observation):
    return np.append(observation["observation"], 1.0)


def policy(weights, observation):
    """The probability of each action. Those outside the mask get none."""
    scores = np.where(observation["action_mask"], weights @ features(observation), -np.inf)
    odds = np.exp(scores - scores.max())
    return odds / odds.sum()


def play_one(env, weights, learner, rng):
    """Returns the learner's reward, and the change that would make its moves more likely."""
    gradient = np.zeros_like(weights)
    rewards = {}
    for agent in env.agent_iter():
        observation, rewards[agent], over, _, _ = env.last()
        if over:
            action = None
        elif agent == learner:
            chances = policy(weights, observation)
            action = rng.choice(len(chances), p=chances)
            chances[action] -= 1
            gradient -= np.outer(chances, features(observation))
        else:
            action = rng.choice(np.flatnonzero(observation["action_mask"]))
        env.step(action)
    return rewards[learner], gradient


def train(seed=0):
    rng = np.random.default_rng(seed)
    env = kaboard_pettingzoo.env(GAME, **OPTIONS)
    env.reset(seed=seed)
    first = env.last()[0]
    weights = np.zeros((len(first["action_mask"]), len(features(first))))
    usual_reward = 0.0
    for game in range(1, GAMES + 1):
        env.reset()
        reward, gradient = play_one(env, weights, f"player_{game % 2}", rng)
        weights += LEARNING_RATE * (reward - usual_reward) * gradient
        usual_reward += (reward - usual_reward) / 200
        if game % 500 == 0:
            print(f"after {game} games it wins about {(1 + usual_reward) / 2:.0%}")
    return weights


if __name__ == "__main__":
    np.save(WEIGHTS, train())
    print(f"saved {WEIGHTS}")
