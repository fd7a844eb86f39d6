//! The completions and the man page.

use crate::sandbox::{Outcome, Sandbox};

/// The words that start the lines of one section of a `--help`.
fn listed(help: &str, section: &str) -> Vec<String> {
    let lines = help.lines().skip_while(|line| *line != section).skip(1);
    let lines = lines.take_while(|line| line.is_empty() || line.starts_with(' '));
    let is_name = |word: &&str| section == "Commands:" || word.starts_with("--");
    let names = lines.filter_map(|line| line.split_whitespace().take(2).find(is_name));
    names.filter(|name| *name != "help").map(String::from).collect()
}

#[test]
fn the_man_page_has_every_command_with_its_options() {
    let dir = Sandbox::new();
    let page = dir.run("man").text().replace("\\-", "-").replace('"', "");
    assert!(page.contains(&format!(".TH secant 1  secant {}", env!("CARGO_PKG_VERSION"))));
    let mut commands = listed(&dir.run("--help").text(), "Commands:");
    let actions = listed(&dir.run("curves --help").text(), "Commands:");
    commands.extend(actions.iter().map(|action| format!("curves {action}")));
    assert_eq!(commands.len(), 18);
    for command in commands {
        let heading = format!("SECANT {}\n", command.to_uppercase());
        let section = page.split("\n.SH ").find(|part| part.starts_with(&heading)).expect(&command);
        assert!(section.contains(&format!("  secant {command}")), "{command} has no example");
        let options = listed(&dir.run(&format!("{command} -h")).text(), "Options:");
        assert!(!options.is_empty());
        for option in options {
            assert!(section.contains(&option), "{command} {option}");
        }
    }
}

#[test]
#[ignore = "needs groff"]
fn the_man_page_sets_without_a_warning() {
    let dir = Sandbox::new();
    dir.write("secant.1", dir.run("man").ok());
    let groff = Outcome::of(&mut dir.command("groff", "-man -ww -k -Tutf8 -P-cbou secant.1"));
    assert!(groff.text().contains("SECANT CURVES EXPORT"));
    assert_eq!(groff.stderr(), "");
}

#[test]
fn every_shell_gets_a_script() {
    let dir = Sandbox::new();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = dir.run(&format!("completions {shell}")).text();
        assert!(script.contains("keygen") && script.contains("allow-unnamed-curve"), "{shell}");
    }
    dir.run("completions csh").fails("bash, elvish, fish, powershell, zsh");
}

#[test]
#[ignore = "needs bash"]
fn bash_completes_commands_options_values_and_files() {
    let dir = Sandbox::new();
    dir.write("script", dir.run("completions bash").ok());
    let complete = r#"source ./script; COMP_WORDS=(secant "$@"); COMP_CWORD=$#
        _secant secant "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}""#;
    dir.write("complete.sh", complete);
    for (typed, offered) in [
        ("de", "derive decrypt"),
        ("curves ex", "export"),
        ("sign --det", "--deterministic"),
        ("keygen --point-format c", "compressed"),
        ("sign --key mes", "message"),
    ] {
        let bash = Outcome::of(&mut dir.command("bash", &format!("complete.sh {typed}")));
        assert_eq!(bash.text().trim(), offered);
    }
}
