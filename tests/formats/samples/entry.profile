{"strategy": {"HP": {"start": "Out", "after Enter": {"Tough": "1/3", "Accommodate": "2/3"}}, "Dell": {"after Enter": {"Tough": 0.5, "Accommodate": 0.5}}}}
