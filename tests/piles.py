"""Invented texts for `summarize`, with known subjects, opinions, people and trends."""

import random

SAID = {
    "房间": ["很小", "很干净", "太旧了"],
    "早餐": ["很丰富", "不好吃"],
    "空调": ["坏了", "很吵"],
    "停车场": ["很大"],
    "电梯": ["很慢"],
    "枕头": ["太硬了"],
    "毛巾": ["很脏"],
}
FILLERS = ["住了三天", "下次再说", "有点问题", "情况就是这样", "来得很晚", "我们走了", "看了很久"]
SEEN = ["还有{}", "没看到{}", "{}也有", "我喜欢这里的{}"]
PEOPLE = ["高育良", "郑西坡", "陈岩石", "孙连城"]
YEARS = range(2015, 2025)


def reviews(size=1500, seed=0):
    """Texts and their years.

    健身房 rises, 传真机 falls, 游泳池 has one odd year, and 毛巾 comes with 浴室.
    """
    draw, texts, years = random.Random(seed), [], []
    for _ in range(size):
        year = draw.choice(YEARS)
        late = YEARS.index(year) / len(YEARS)
        chances = dict(zip(SAID, (0.6, 0.4, 0.3, 0.15, 0.15, 0.1, 0.1), strict=True))
        parts = [x + draw.choice(SAID[x]) for x in SAID if draw.random() < chances[x]]
        parts += ["浴室很滑"] * ("毛巾很脏" in parts and draw.random() < 0.8)
        odd = 0.9 if year == YEARS[-1] else 0.05
        changing = {"健身房": 0.5 * late, "传真机": 0.45 - 0.5 * late, "游泳池": odd}
        parts += [draw.choice(SEEN).format(x) for x in changing if draw.random() < changing[x]]
        parts += draw.sample(FILLERS, 2)
        draw.shuffle(parts)
        # Words that no two texts share, or the texts would be taken for copies of one another.
        texts.append("".join(f"{part}，{_noise(draw)}，" for part in parts))
        years.append(year)
    return texts, years


def story(size=300, seed=0):
    """Paragraphs in which the first two PEOPLE meet, and so do the last two."""
    draw, lines = random.Random(seed), []
    acts = ["{}说：“我知道了。”", "{}笑着走进办公室。", "这时，{}放下了电话。", "{}同志来到北京。"]
    for _ in range(size):
        present = draw.choice([PEOPLE[:2], PEOPLE[2:], PEOPLE[:1], PEOPLE[2:3]])
        lines.append("".join(f"{draw.choice(acts).format(x)}{_noise(draw)}。" for x in present))
    return lines


def _noise(draw):
    return "".join(draw.choices("bcdfghjklmnpqrstvwxz", k=6))
