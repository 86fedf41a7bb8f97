# What visitors read on the touchscreens, by language.
en:
  first_names: [Captain, Doctor, Professor, Little, Mighty, Speedy, Sparkly, Sleepy, Lucky, Brave, Cosmic, Jolly]
  last_names: [Bubble, Pebble, Ripple, Comet, Noodle, Pickle, Marble, Splash, Coral, Biscuit, Rocket, Pearl]
  text:
    language: English
es:
  first_names: [Capitán, Capitana, Doctor, Doctora, Don, Doña, Súper, Mini, Gran, Veloz, Valiente, Feliz]
  last_names: [Burbuja, Canica, Ola, Cometa, Fideo, Chispa, Trueno, Espuma, Coral, Galleta, Cohete, Perla]
  text:
    language: Español
