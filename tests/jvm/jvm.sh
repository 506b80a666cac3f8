# shellcheck shell=bash
# Runs the programs of cases.txt.
: "${here:?this folder}" "${work:?a scratch folder}"

jdk_home() {
	local name=JDK$1
	[[ -x ${!name:-}/bin/java ]] || {
		echo "check-jvm: set $name to the home of a JDK $1" >&2
		return 2
	}
	echo "${!name}"
}

# The sources that javac compiles are the JDK's own, from its src.zip.
prepare_programs() {
	mkdir -p "$work"/{classes,javac/out,javac/8,javac/25}
	"$JDK8/bin/javac" -d "$work/classes" "$here"/*.java
	(cd "$work/javac/8" && "$JDK8/bin/jar" xf "$JDK8/src.zip" java/util java/time java/text)
	(cd "$work/javac/25" && "$JDK25/bin/jar" xf "$JDK25/lib/src.zip" jdk.compiler/com)
	for jdk in 8 25; do
		find "$work/javac/$jdk" -name '*.java' | sort | sed 's/.*/"&"/' >"$work/javac/$jdk.txt"
	done
}

logging_flags() {
	local jdk=$1 level=$2 log=$3
	case $((jdk > 8)),$level in
	0,plain) echo "-Xloggc:$log" ;;
	0,details) echo "-Xloggc:$log -XX:+PrintGCDetails" ;;
	0,ages) echo "-Xloggc:$log -XX:+PrintGCDetails -XX:+PrintTenuringDistribution" ;;
	1,plain) echo "-Xlog:gc,gc+init:$log::filecount=0" ;;
	1,details) echo "-Xlog:gc*:$log::filecount=0" ;;
	1,ages) echo "-Xlog:gc*,gc+age=trace:$log::filecount=0" ;;
	esac
}

# record JDK LEVEL LOG FLAGS PROGRAM. LOG is a name in the current folder.
record() {
	local jdk=$1 log=$3 home options words command
	local javac=(com.sun.tools.javac.Main -nowarn -proc:none -d "$work/javac/out")
	home=$(jdk_home "$jdk")
	read -ra options <<<"$4 $(logging_flags "$jdk" "$2" "$log")"
	read -ra words <<<"$5"
	case ${words[0]},$jdk in
	Workload,*) command=(-cp "$work/classes" "${words[@]:0:2}" /dev/null rate=0 "${words[@]:2}") ;;
	Services,*) command=(-cp "$work/classes" "${words[@]}") ;;
	javac,8) command=(-cp "$home/lib/tools.jar" "${javac[@]}" -XDignore.symbol.file
		"@$work/javac/8.txt") ;;
	javac,25) command=("${javac[@]}" --patch-module "jdk.compiler=$work/javac/25/jdk.compiler"
		"@$work/javac/25.txt") ;;
	esac
	"$home/bin/java" "${options[@]}" "${command[@]}" </dev/null >"$work/output.txt" 2>&1 || {
		echo "check-jvm: JDK $jdk failed with $4:" >&2
		tail "$work/output.txt" >&2
		return 1
	}
}

# The cases, with tabs between the columns.
cases() {
	sed -E '/^(#|$)/d; s/ *\| */\t/g' "$here/cases.txt"
}
