        .text
        .globl  triple
triple: movl    %edi, %ecx
        addl    %edi, %ecx
        addl    %edi, %ecx
        movl    %ecx, %eax
        ret
