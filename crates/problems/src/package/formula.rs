//! Formulas in a statement. LaTeX can read and write files, so only commands that are known may reach it.

use pulldown_latex::config::DisplayMode;
use pulldown_latex::{Parser, RenderConfig, Storage, push_mathml};

/// The commands that LaTeX, KaTeX and our MathML all have.
const COMMANDS: &str = "le leq ge geq ne neq approx equiv sim times cdot div pm bmod pmod \
    dots ldots cdots vdots ddots frac dfrac binom sqrt sum prod min max log ln gcd sin cos tan \
    lfloor rfloor lceil rceil langle rangle left right mid vert lvert rvert infty circ \
    in notin subset subseteq cup cap setminus emptyset forall exists land lor neg oplus \
    to rightarrow leftarrow uparrow downarrow Rightarrow leftrightarrow \
    text mathrm mathbf mathit mathtt mathcal overline bar hat vec quad qquad displaystyle \
    alpha beta gamma delta epsilon varepsilon theta lambda mu pi sigma phi omega Delta Sigma Omega";

/// KaTeX's commands that statements often have, and how LaTeX spells them.
const SPELLINGS: [(&str, &str); 2] = [("lt", "<"), ("gt", ">")];

/// A formula in the forms that the judges show.
pub(super) struct Formula {
    pub(super) tex: String,
    pub(super) mathml: String,
}

impl Formula {
    /// `None` if `text` is not well formed, or has a command that is not known.
    pub(super) fn new(text: &str, is_displayed: bool) -> Option<Self> {
        // `^^` spells any character, a `%` would hide the closing `$`, and `#` and `&` belong to commands.
        let is_plain = |text: &str| !text.contains("^^") && !text.contains(['%', '#', '&', '$']);
        let mut pieces = text.split('\\');
        let mut tex = pieces.next().filter(|it| is_plain(it))?.to_owned();
        for piece in pieces {
            let letters = piece.bytes().take_while(u8::is_ascii_alphabetic).count();
            let (command, rest) =
                piece.split_at_checked(letters.max(1)).filter(|(_, it)| is_plain(it))?;
            let is_known = COMMANDS.split_whitespace().any(|known| known == command)
                || (letters == 0 && "{},;! %#&_|".contains(command));
            tex += &match SPELLINGS.iter().find(|(known, _)| *known == command) {
                Some((_, spelling)) => format!("{spelling}{rest}"),
                None => is_known.then(|| format!("\\{piece}"))?,
            };
        }
        let tex = tex.replace('≤', r"\le ").replace('≥', r"\ge ").replace('×', r"\times ");

        let (storage, mut mathml) = (Storage::new(), String::new());
        let events: Vec<_> = Parser::new(&tex, &storage).collect();
        events.iter().all(Result::is_ok).then_some(())?;
        let display_mode = if is_displayed { DisplayMode::Block } else { DisplayMode::Inline };
        push_mathml(
            &mut mathml,
            events.into_iter(),
            RenderConfig { display_mode, ..RenderConfig::default() },
        )
        .ok()?;
        Some(Self { tex, mathml })
    }
}

#[cfg(test)]
mod tests {
    use super::Formula;

    #[test]
    fn only_known_commands_are_passed_on() {
        let formula = Formula::new(r"1 \lt N_i ≤ 10^{9} \, \frac{a}{b}", false).unwrap();
        assert_eq!(formula.tex, r"1 < N_i \le  10^{9} \, \frac{a}{b}");
        for text in
            [r"\input{a}", r"\text{\input a}", "^^5cinput", "a % b", r"\frac{a", "a}", "a\\"]
        {
            assert!(Formula::new(text, false).is_none(), "{text}");
        }
    }

    #[test]
    fn text_in_a_formula_stays_text() {
        for text in [r"\text{<script>a</script>}", "<b>", r"\mathrm{<b>}", r"\operatorname{<b>}"] {
            let mathml = Formula::new(text, false).map(|it| it.mathml).unwrap_or_default();
            assert!(!mathml.contains("<script") && !mathml.contains("<b>"), "{mathml}");
        }
    }
}
