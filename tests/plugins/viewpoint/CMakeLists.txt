stretto_add_tests(viewpoints PLUGINS basic int int0 pp ioi oip
  chromatic pitch-class contour duration-ratio ioi-ratio by-voice voice top-line quantise formula)
